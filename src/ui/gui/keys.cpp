// Passes keys to Dear ImGui. They arrive already translated for the keyboard's layout (ui/input.c).
#include "ui/gui/shared.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#if IMGUI_VERSION_NUM < 18700
void gui::forward_key(GLFWwindow *window, int key, int action, int mods) {
  ImGui_ImplGlfw_KeyCallback(window, key, 0, action, mods);
}
#else
// From version 1.87 the GLFW backend translates each key for the layout too. On a QWERTZ keyboard
// that would turn Z back into Y, so the backend is bypassed.
namespace {

#if IMGUI_VERSION_NUM < 18900
constexpr ImGuiKey CONTROL = ImGuiKey_ModCtrl, SHIFT = ImGuiKey_ModShift, ALT = ImGuiKey_ModAlt,
                   SUPER = ImGuiKey_ModSuper;
#else
constexpr ImGuiKey CONTROL = ImGuiMod_Ctrl, SHIFT = ImGuiMod_Shift, ALT = ImGuiMod_Alt,
                   SUPER = ImGuiMod_Super;
#endif

// The keys that widgets respond to, besides the letters. Typed text arrives as characters.
constexpr struct {
  int glfw;
  ImGuiKey imgui;
} KEYS[] = {{GLFW_KEY_TAB, ImGuiKey_Tab},
            {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
            {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
            {GLFW_KEY_UP, ImGuiKey_UpArrow},
            {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
            {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
            {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
            {GLFW_KEY_HOME, ImGuiKey_Home},
            {GLFW_KEY_END, ImGuiKey_End},
            {GLFW_KEY_INSERT, ImGuiKey_Insert},
            {GLFW_KEY_DELETE, ImGuiKey_Delete},
            {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
            {GLFW_KEY_SPACE, ImGuiKey_Space},
            {GLFW_KEY_ENTER, ImGuiKey_Enter},
            {GLFW_KEY_KP_ENTER, ImGuiKey_KeypadEnter},
            {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
            {GLFW_KEY_LEFT_CONTROL, CONTROL},
            {GLFW_KEY_RIGHT_CONTROL, CONTROL},
            {GLFW_KEY_LEFT_SHIFT, SHIFT},
            {GLFW_KEY_RIGHT_SHIFT, SHIFT},
            {GLFW_KEY_LEFT_ALT, ALT},
            {GLFW_KEY_RIGHT_ALT, ALT},
            {GLFW_KEY_LEFT_SUPER, SUPER},
            {GLFW_KEY_RIGHT_SUPER, SUPER}};

} // namespace

void gui::forward_key(GLFWwindow * /*window*/, int key, int action, int /*mods*/) {
  if (action == GLFW_REPEAT) return; // ImGui repeats a held key by itself
  ImGuiIO &io = ImGui::GetIO();
  bool down = action == GLFW_PRESS;
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
    io.AddKeyEvent(static_cast<ImGuiKey>(ImGuiKey_A + key - GLFW_KEY_A), down);
  for (auto pair : KEYS)
    if (pair.glfw == key) io.AddKeyEvent(pair.imgui, down);
}
#endif
