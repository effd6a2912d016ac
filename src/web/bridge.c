// The body of each EM_JS() is JavaScript. It converts the arguments, and calls the page's scripts.
#include "web/bridge.h"

// clang-format off
EM_JS(void, page_download, (const char *path), { Module.page.download(UTF8ToString(path)); })
EM_JS(void, page_pick_file, (const char *endings), { Module.page.pickFile(UTF8ToString(endings)); })
EM_JS(void, page_copy_text, (const char *text), { Module.page.copyText(UTF8ToString(text)); })
EM_JS(void, page_set_full_screen, (bool full_screen), { Module.page.setFullScreen(!!full_screen); })
EM_JS(void, page_set_filming, (bool filming), { Module.page.setFilming(!!filming); })
EM_JS(void, page_open_chapter, (const char *name), { Module.page.openChapter(UTF8ToString(name)); })
EM_JS(void, page_share, (const char *path), { Module.page.share(UTF8ToString(path)); })
EM_JS(void, page_keep_name, (const char *name), { Module.page.keepName(UTF8ToString(name)); })
EM_JS(void, page_keep_work, (const char *path, bool bundled, bool unsaved),
      { Module.page.keepWork(UTF8ToString(path), !!bundled, !!unsaved); })
EM_JS(void, page_find_lost_work, (void), { Module.page.findLostWork(); })
EM_JS(void, page_unpack_lost_work, (void), { Module.page.unpackLostWork(); })
EM_JS(void, page_release_lost_work, (bool discard), { Module.page.releaseLostWork(!!discard); })
// clang-format on
