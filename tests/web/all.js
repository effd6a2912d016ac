// The tests run in one process, so that they share one Chromium.
import "./test_starting.js";
import "./test_playing.js";
import "./test_files.js";
import "./test_links.js";
import "./test_course.js";
