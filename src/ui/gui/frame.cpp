// Starts and stops ImGui, begins and ends its frames, and passes input to it.
#include "ui/gui/shared.h"

#include "render/opengl.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

using namespace gui;

namespace {

constexpr double TOOLTIP_DELAY = 0.35; // s: a cursor that is only passing over shows no tooltip
constexpr float STILL_DISTANCE = 2; // window coordinates a frame that a resting hand may tremble by

GLFWwindow *window;
double cursor_still_since;
bool tooltip_pending;
bool buttons_down[3], escape_pressed;
GuiObserver *observer;

} // namespace

bool gui_start(GLFWwindow *glfw_window, const void *font, size_t font_size) {
  window = glfw_window;
  set_font_file(font, font_size);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigDragClickToInputText = true;
  return ImGui_ImplGlfw_InitForOpenGL(window, false) && ImGui_ImplOpenGL3_Init(GLSL_VERSION_LINE);
}

void gui_stop(void) {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void gui_use_clipboard(void (*copy)(const char *text)) {
  static void (*function)(const char *);
  function = copy;
#if IMGUI_VERSION_NUM < 19110
  ImGui::GetIO().SetClipboardTextFn = [](void *, const char *text) { function(text); };
#else
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
    function(text);
  };
#endif
}

void gui_begin_frame(const GuiScreen *screen) {
  ImGuiIO &io = ImGui::GetIO();
  ImGui_ImplOpenGL3_NewFrame();
  set_style(screen->scale);
  update_fonts(screen->scale, screen->density);
  ImGui_ImplGlfw_NewFrame();
  io.DisplaySize = {screen->width, screen->height};
  io.DisplayFramebufferScale = {screen->density, screen->density};
  io.DeltaTime = std::clamp(io.DeltaTime, 1e-5f, 1.0f); // ImGui asserts on a frame of no length
  // The backend polls the mouse's present state, but a queued click must land where the cursor was
  // when it happened.
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = {screen->mouse_x, screen->mouse_y};
  std::copy(std::begin(buttons_down), std::end(buttons_down), io.MouseDown);
#else
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(screen->mouse_x, screen->mouse_y);
#endif
  ImGui::NewFrame();
  bool cursor_moved =
      std::hypot(io.MouseDelta.x, io.MouseDelta.y) > STILL_DISTANCE * scale || io.MouseWheel != 0;
  if (cursor_moved || ImGui::IsAnyMouseDown()) cursor_still_since = glfwGetTime();
  tooltip_pending = false;
}

void gui_end_frame(void) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  escape_pressed = false;
}

void gui_feed_key(int key, int /*scancode*/, int action, int mods) {
  if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) escape_pressed = true;
  if (key != GLFW_KEY_UNKNOWN) forward_key(window, key, action, mods);
}

void gui_feed_button(int button, int action, int mods) {
  if (button <= GLFW_MOUSE_BUTTON_MIDDLE) buttons_down[button] = action == GLFW_PRESS;
  ImGui_ImplGlfw_MouseButtonCallback(window, button, action, mods);
}

// A number field ignores a decimal comma, which would turn 6,5 into 65, so it gets a point.
void gui_feed_character(unsigned character) {
  bool in_number = text_focus_frame != ImGui::GetFrameCount();
  ImGui_ImplGlfw_CharCallback(window, in_number && character == ',' ? '.' : character);
}
void gui_feed_scroll(double right, double up) { ImGui_ImplGlfw_ScrollCallback(window, right, up); }

bool gui_wants_mouse(void) { return ImGui::GetIO().WantCaptureMouse; }
bool gui_wants_keys(void) {
  return gui_in_use() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}
bool gui_wants_text(void) { return ImGui::GetIO().WantTextInput; }
bool gui_in_use(void) { return ImGui::IsAnyItemActive(); }
bool gui_double_clicked(void) { return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0); }
float gui_screen_height(void) { return ImGui::GetIO().DisplaySize.y; }
void gui_focus_next(void) { ImGui::SetKeyboardFocusHere(); }
void gui_scroll_here(void) { ImGui::SetScrollHereY(0); }

bool gui::cursor_has_rested() {
  tooltip_pending = glfwGetTime() - cursor_still_since < TOOLTIP_DELAY;
  return !tooltip_pending;
}

bool gui_needs_another_frame(void) {
  return tooltip_pending || gui_in_use() || glyphs_are_missing();
}
bool gui::escape_was_pressed() { return escape_pressed; }

void gui::close_popup_on_escape() {
  if (escape_pressed) ImGui::CloseCurrentPopup();
}

void gui_observe(GuiObserver *new_observer) { observer = new_observer; }

void gui::report_widget(const char *label) {
  if (!observer || !ImGui::IsItemVisible()) return;
  ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
  observer(label, {corner.x, corner.y, size.x, size.y});
}
