// ImGui's life cycle, and the input that it is fed.
#include "ui/gui/shared.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

using namespace gui;

namespace {

constexpr double TOOLTIP_DELAY = 0.35; // s

GLFWwindow *window;
double rest_began;
bool tooltip_waits;
bool buttons_down[3], escape_pressed;
GuiObserver *observer;

} // namespace

bool gui_start(GLFWwindow *glfw_window, const void *font, size_t font_size) {
  window = glfw_window;
  set_font_file(font, font_size);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigDragClickToInputText = true;
  return ImGui_ImplGlfw_InitForOpenGL(window, false) && ImGui_ImplOpenGL3_Init("#version 330");
}

void gui_stop(void) {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void gui_begin_frame(const GuiScreen *screen) {
  ImGuiIO &io = ImGui::GetIO();
  ImGui_ImplOpenGL3_NewFrame();
  set_scale(screen->scale, screen->density);
  ImGui_ImplGlfw_NewFrame();
  io.DisplaySize = {screen->width, screen->height};
  io.DisplayFramebufferScale = {screen->density, screen->density};
  io.DeltaTime = std::clamp(io.DeltaTime, 1e-5f, 1.0f); // ImGui asserts on a frame of no length
  // The backend asks how the mouse is now, but a click belongs where the cursor was then.
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = {screen->mouse_x, screen->mouse_y};
  std::copy(std::begin(buttons_down), std::end(buttons_down), io.MouseDown);
#else
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(screen->mouse_x, screen->mouse_y);
#endif
  ImGui::NewFrame();
  bool stirred = std::hypot(io.MouseDelta.x, io.MouseDelta.y) > 2 * scale || io.MouseWheel != 0;
  if (stirred || ImGui::IsAnyMouseDown()) rest_began = glfwGetTime();
  tooltip_waits = false;
}

void gui_end_frame(void) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  escape_pressed = false;
}

void gui_feed_key(int key, int scancode, int action, int mods) {
  if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) escape_pressed = true;
  if (key != GLFW_KEY_UNKNOWN) ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, mods);
}

void gui_feed_button(int button, int action, int mods) {
  if (button <= GLFW_MOUSE_BUTTON_MIDDLE) buttons_down[button] = action == GLFW_PRESS;
  ImGui_ImplGlfw_MouseButtonCallback(window, button, action, mods);
}

// A field for a number drops a decimal comma, which would turn 6,5 into 65.
void gui_feed_character(unsigned character) {
  bool in_number = words_typed_in != ImGui::GetFrameCount();
  ImGui_ImplGlfw_CharCallback(window, in_number && character == ',' ? '.' : character);
}
void gui_feed_scroll(double right, double up) { ImGui_ImplGlfw_ScrollCallback(window, right, up); }

bool gui_wants_mouse(void) { return ImGui::GetIO().WantCaptureMouse; }
bool gui_wants_keys(void) {
  return gui_in_use() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}
bool gui_in_use(void) { return ImGui::IsAnyItemActive(); }
bool gui_double_clicked(void) { return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0); }
float gui_screen_height(void) { return ImGui::GetIO().DisplaySize.y; }
void gui_focus_next(void) { ImGui::SetKeyboardFocusHere(); }
void gui_scroll_here(void) { ImGui::SetScrollHereY(0); }

bool gui::cursor_has_rested() {
  tooltip_waits = glfwGetTime() - rest_began < TOOLTIP_DELAY;
  return !tooltip_waits;
}

bool gui_is_restless(void) { return tooltip_waits || gui_in_use(); }
bool gui::escape_was_pressed() { return escape_pressed; }

void gui::close_popup_on_escape() {
  if (escape_pressed) ImGui::CloseCurrentPopup();
}

void gui_observe(GuiObserver *new_observer) { observer = new_observer; }

void gui::announce(const char *label) {
  if (!observer || !ImGui::IsItemVisible()) return;
  ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
  observer(label, {corner.x, corner.y, size.x, size.y});
}
