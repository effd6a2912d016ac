// Dear ImGui behind a C interface. It keeps to calls that exist from version 1.86 to 1.92.
#include "ui/gui.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <string>

namespace {

constexpr float TEXT_SIZE = 15, TITLE_SIZE = 20; // at a scale of 1
constexpr float LABEL_SHARE = 0.42f, WIDEST_LABEL = 10; // of a row; in ems
constexpr uint32_t FRAME = 0x2d3441, HOVERED = 0x3b4557, PRESSED = 0x47546b, LIT = 0x2f6fbd;
constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

GLFWwindow *window;
const void *font_file;
size_t font_file_size;
ImFont *title_font;
float scale, density;
bool label_hovered; // that of the latest row, which shares its widget's tooltip
float label_top;    // tells that row from later widgets without a label

ImVec4 rgba(uint32_t color, float opacity = 1) {
  return {(color >> 16 & 255) / 255.0f, (color >> 8 & 255) / 255.0f, (color & 255) / 255.0f,
          opacity};
}

ImU32 packed(uint32_t color, float opacity = 1) { return ImGui::GetColorU32(rgba(color, opacity)); }

// ImGui hides what follows ## in a label. A space of no width between the two keeps it on show.
std::string plain(const char *text) {
  std::string shown;
  for (; *text; text++) {
    shown += *text;
    if (*text == '#') shown += "\u200b";
  }
  return shown;
}

void set_colors(ImVec4 *colors) {
  auto paint = [colors](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts) colors[part] = color;
  };
  paint(rgba(GUI_TEXT), {ImGuiCol_Text});
  paint(rgba(GUI_DIM), {ImGuiCol_TextDisabled});
  paint(rgba(GUI_PANEL), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
  paint(rgba(GUI_RULE), {ImGuiCol_Border, ImGuiCol_Separator});
  paint(rgba(GUI_WELL), {ImGuiCol_FrameBg});
  paint(rgba(FRAME), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered,
                      ImGuiCol_FrameBgActive, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(rgba(HOVERED), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  paint(rgba(PRESSED), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
  paint(rgba(LIT), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                    ImGuiCol_TextSelectedBg});
  paint(rgba(GUI_ACCENT), {ImGuiCol_CheckMark});
  paint(rgba(0, 0.45f), {ImGuiCol_ModalWindowDimBg});
}

void set_style() {
  ImGuiStyle style;
  set_colors(style.Colors);
  style.WindowPadding = {10, 7};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.CellPadding = {5, 1};
  style.WindowMinSize = {8, 8};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.ScrollbarSize = 11;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
}

ImFont *add_font(float size) {
  static const ImWchar every_glyph[] = {0x20, 0xfffd, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15f; // thin strokes fade on a dark ground
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<void *>(font_file),
                                                    static_cast<int>(font_file_size),
                                                    std::round(size), &config, every_glyph);
}

void set_fonts() {
  ImGuiIO &io = ImGui::GetIO();
  io.Fonts->Clear();
#if IMGUI_VERSION_NUM < 19200 // later versions follow the framebuffer's density by themselves
  io.FontGlobalScale = 1 / density;
  add_font(TEXT_SIZE * scale * density);
  title_font = add_font(TITLE_SIZE * scale * density);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#else
  add_font(TEXT_SIZE * scale);
  title_font = add_font(TITLE_SIZE * scale);
#endif
}

void wrapped(uint32_t color, const char *format, va_list arguments) GUI_PRINTF(2, 0);
void wrapped(uint32_t color, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  // ImGui's own formatting would cut long notes short.
  std::string text(std::max(vsnprintf(nullptr, 0, format, again), 0), ' ');
  va_end(again);
  vsnprintf(text.data(), text.size() + 1, format, arguments);
  ImGui::PushStyleColor(ImGuiCol_Text, rgba(color));
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

// Starts a row and gives its widget a hidden label.
std::string row(const char *label) {
  if (*label != ' ') gui_label(label);
  return "##" + plain(label);
}

bool slider(const char *label, float *value, float low, float high, const char *format,
            ImGuiSliderFlags flags) {
  float before = *value;
  bool changed = ImGui::SliderFloat(row(label).c_str(), value, low, high, format,
                                    flags | ImGuiSliderFlags_AlwaysClamp);
  if (std::isnan(*value)) *value = before;
  return changed;
}

// While a number is typed, ImGui reports every keystroke: "25" would pass through 2 on its way.
// So what is typed is held back until the field is left.
bool number(float *value, float speed, float low, float high) {
  static ImGuiID typing;
  static float typed;
  ImGuiID id = ImGui::GetID("##number");
  float shown = typing == id ? typed : *value;
  const char *format = std::fabs(shown) < 1e4f ? "%.4g" : "%.6g";
  bool changed = ImGui::DragFloat("##number", &shown, speed, low, high, format,
                                  ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
  if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
    typing = id, typed = shown;
    return false;
  }
  if (typing == id) typing = 0, changed = true;
  if (!changed || std::isnan(shown) || shown == *value) return false;
  *value = std::clamp(shown, low, high);
  return true;
}

// The text being typed lives here, so that the caller may pass its stored text in every frame.
template <typename Widget>
bool text_field(const std::string &label, char *text, size_t size, Widget widget) {
  static ImGuiID typing;
  static std::string typed;
  ImGuiID id = ImGui::GetID(label.c_str());
  std::string shown = typing == id ? typed : text;
  shown.resize(size);
  widget(label.c_str(), shown.data());
  shown.resize(strlen(shown.c_str()));
  if (ImGui::IsItemActive()) typing = id, typed = shown;
  else if (typing == id) typing = 0;
  if (!ImGui::IsItemDeactivated() || shown == text) return false;
  snprintf(text, size, "%s", shown.c_str());
  return true;
}

ImDrawList *pen() { return ImGui::GetWindowDrawList(); }

} // namespace

// ---- Text ---------------------------------------------------------------------------------------

#define WITH_ARGUMENTS(last, call)                                                                 \
  va_list arguments;                                                                               \
  va_start(arguments, last);                                                                       \
  call;                                                                                            \
  va_end(arguments)

void gui_text(const char *format, ...) {
  WITH_ARGUMENTS(format, wrapped(GUI_TEXT, format, arguments));
}

void gui_dim(const char *format, ...) {
  WITH_ARGUMENTS(format, wrapped(GUI_DIM, format, arguments));
}

void gui_colored(uint32_t color, const char *format, ...) {
  WITH_ARGUMENTS(format, wrapped(color, format, arguments));
}

void gui_word(uint32_t color, const char *format, ...) {
  ImGui::AlignTextToFramePadding();
  WITH_ARGUMENTS(format, ImGui::TextColoredV(rgba(color), format, arguments));
}

void gui_title(const char *text) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(title_font);
#else
  ImGui::PushFont(title_font, TITLE_SIZE * scale);
#endif
  gui_text("%s", text);
  ImGui::PopFont();
}

void gui_heading(const char *text) {
  ImGui::Spacing();
  gui_colored(GUI_ACCENT, "%s", text);
}

void gui_tooltip(const char *text) {
  bool on_label = label_hovered && std::fabs(ImGui::GetItemRectMin().y - label_top) < gui_em() / 2;
  bool hovered = on_label || ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
  if (!text || !hovered || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(24 * gui_em());
  ImGui::TextUnformatted(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

// ---- Rows ---------------------------------------------------------------------------------------

void gui_label(const char *label) {
  float left = ImGui::GetCursorPosX();
  float width = std::floor(std::min(LABEL_SHARE * gui_width(), WIDEST_LABEL * gui_em()));
  ImGui::AlignTextToFramePadding();
  ImGui::PushTextWrapPos(left + width - ImGui::GetStyle().ItemInnerSpacing.x);
  ImGui::TextDisabled("%s", label);
  ImGui::PopTextWrapPos();
  label_hovered = ImGui::IsItemHovered(), label_top = ImGui::GetItemRectMin().y;
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + width);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void gui_value(const char *label, const char *format, ...) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
  ImGui::BeginGroup();
  gui_label(label);
  WITH_ARGUMENTS(format, wrapped(GUI_TEXT, format, arguments));
  ImGui::EndGroup();
  ImGui::PopStyleVar();
}

bool gui_slider(const char *label, float *value, float low, float high, const char *format) {
  return slider(label, value, low, high, format, 0);
}

bool gui_log_slider(const char *label, float *value, float low, float high, const char *format) {
  return slider(label, value, low, high, format, ImGuiSliderFlags_Logarithmic);
}

bool gui_int_slider(const char *label, int *value, int low, int high, const char *format) {
  return ImGui::SliderInt(row(label).c_str(), value, low, high, format,
                          ImGuiSliderFlags_AlwaysClamp);
}

bool gui_numbers(const char *label, float *values, int count, float speed, float low, float high) {
  ImGui::PushID(row(label).c_str());
  float gap = ImGui::GetStyle().ItemInnerSpacing.x / 2;
  float width = (ImGui::CalcItemWidth() - gap * (count - 1)) / count;
  bool changed = false;
  ImGui::BeginGroup();
  for (int i = 0; i < count; i++) {
    if (i) ImGui::SameLine(0, gap);
    ImGui::PushID(i);
    ImGui::SetNextItemWidth(width);
    changed |= number(&values[i], speed, low, high);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  ImGui::PopID();
  return changed;
}

bool gui_choice(const char *label, int *chosen, const char *const *names, int count) {
  const char *shown = *chosen >= 0 && *chosen < count ? names[*chosen] : "";
  int before = *chosen;
  if (ImGui::BeginCombo(row(label).c_str(), plain(shown).c_str(), ImGuiComboFlags_HeightLarge)) {
    for (int i = 0; i < count; i++) {
      ImGui::PushID(i);
      if (gui_item(names[i], nullptr, i == before)) *chosen = i;
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  return *chosen != before;
}

bool gui_switch(const char *label, bool *value) {
  return ImGui::Checkbox(row(label).c_str(), value);
}

bool gui_color(const char *label, uint32_t *color) {
  ImVec4 parts = rgba(*color);
  if (!ImGui::ColorEdit3(row(label).c_str(), &parts.x,
                         ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions))
    return false;
  auto byte = [](float part) { return static_cast<uint32_t>(std::lround(255 * part)); };
  *color = byte(parts.x) << 16 | byte(parts.y) << 8 | byte(parts.z);
  return true;
}

bool gui_input(const char *label, char *text, size_t size) {
  return text_field(row(label), text, size, [size](const char *id, char *shown) {
    ImGui::InputText(id, shown, size, ImGuiInputTextFlags_AutoSelectAll);
  });
}

bool gui_entry(const char *label, char *text, size_t size) {
  return ImGui::InputText(row(label).c_str(), text, size,
                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

bool gui_paragraphs(const char *label, char *text, size_t size, int lines) {
  gui_dim("%s", label);
  return text_field("##" + plain(label), text, size, [size, lines](const char *id, char *shown) {
    ImGui::InputTextMultiline(id, shown, size, {-FLT_MIN, (lines + 0.6f) * gui_em()});
  });
}

// ---- Other widgets ------------------------------------------------------------------------------

bool gui_button(const char *label) { return ImGui::Button(plain(label).c_str()); }

bool gui_toggle(const char *label, bool lit) {
  if (!lit) return gui_button(label);
  ImGui::PushStyleColor(ImGuiCol_Button, rgba(LIT));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, rgba(LIT + 0x101010));
  bool pressed = gui_button(label);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool gui_checkbox(const char *label, bool *value) {
  return ImGui::Checkbox(plain(label).c_str(), value);
}

bool gui_item(const char *text, const char *aside, bool chosen) {
  ImGui::PushStyleColor(ImGuiCol_Header, rgba(LIT));
  bool pressed = ImGui::Selectable(plain(text).c_str(), chosen);
  ImGui::PopStyleColor();
  float left = aside ? ImGui::GetItemRectMax().x - gui_text_width(aside) - gui_em() / 3 : 0;
  if (left > ImGui::GetItemRectMin().x + gui_text_width(text) + gui_em()) {
    float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    gui_draw_text(left, middle - gui_em() / 2, chosen ? GUI_TEXT : GUI_DIM, aside);
  }
  return pressed;
}

bool gui_fold(const char *label, bool open_at_first) {
  ImGui::PushStyleColor(ImGuiCol_Text, rgba(GUI_ACCENT));
  bool open = ImGui::TreeNodeEx(plain(label).c_str(),
                                ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                    ImGuiTreeNodeFlags_SpanAvailWidth |
                                    (open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
  ImGui::PopStyleColor();
  return open;
}

void gui_progress(float fraction, const char *text) {
  ImGui::ProgressBar(fraction, {-FLT_MIN, 0}, plain(text).c_str());
}

// ---- Arrangement --------------------------------------------------------------------------------

float gui_em(void) { return ImGui::GetFontSize(); }
float gui_row_height(void) { return ImGui::GetFrameHeightWithSpacing(); }
float gui_width(void) { return ImGui::GetContentRegionAvail().x; }
float gui_height(void) { return ImGui::GetContentRegionAvail().y; }
float gui_text_width(const char *text) { return ImGui::CalcTextSize(text).x; }
void gui_same_line(void) { ImGui::SameLine(); }
void gui_next_width(float width) { ImGui::SetNextItemWidth(width); }
void gui_gap(void) { ImGui::Dummy({0, gui_em() / 5}); }
void gui_separator(void) { ImGui::Separator(); }
void gui_push_id(int id) { ImGui::PushID(id); }
void gui_pop_id(void) { ImGui::PopID(); }
void gui_begin_disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
void gui_end_disabled(void) { ImGui::EndDisabled(); }

void gui_flow(const char *next_label) {
  ImGui::SameLine();
  if (gui_width() < gui_text_width(next_label) + gui_row_height()) ImGui::NewLine();
}

bool gui_begin_table(const char *id, int columns, const float *weights) {
  if (!ImGui::BeginTable(id, columns, ImGuiTableFlags_SizingStretchSame)) return false;
  for (int i = 0; i < columns; i++)
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, weights ? weights[i] : 1);
  return true;
}

void gui_next_cell(void) { ImGui::TableNextColumn(); }
void gui_end_table(void) { ImGui::EndTable(); }
void gui_begin_box(const char *id, float width, float height) {
  ImGui::BeginChild(id, {width, height});
}
void gui_end_box(void) { ImGui::EndChild(); }

// ---- Drawing ------------------------------------------------------------------------------------

GuiCanvas gui_begin_canvas(const char *id, float width, float height) {
  ImVec2 at = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
  width = std::max(width > 0 ? width : gui_width() + width, 1.0f);
  height = std::max(height > 0 ? height : gui_height() + height, 1.0f);
  ImGui::InvisibleButton(id, {width, height});
  pen()->PushClipRect(at, {at.x + width, at.y + height}, true);
  return {at.x,
          at.y,
          width,
          height,
          ImGui::IsItemHovered(),
          ImGui::IsItemClicked(),
          ImGui::IsItemActive(),
          mouse.x,
          mouse.y};
}

void gui_end_canvas(void) { pen()->PopClipRect(); }

void gui_draw_line(float x0, float y0, float x1, float y1, uint32_t color, float thickness) {
  pen()->AddLine({x0, y0}, {x1, y1}, packed(color), thickness * scale);
}

void gui_draw_polyline(const float *xy, int points, uint32_t color, float thickness) {
  for (int i = 0; i < points; i++, xy += 2) pen()->PathLineTo({xy[0], xy[1]});
  pen()->PathStroke(packed(color), 0, thickness * scale);
}

void gui_draw_rect(float x0, float y0, float x1, float y1, uint32_t color, float opacity) {
  pen()->AddRectFilled({x0, y0}, {x1, y1}, packed(color, opacity));
}

void gui_draw_dot(float x, float y, float radius, uint32_t color) {
  pen()->AddCircleFilled({x, y}, radius, packed(color));
}

void gui_draw_text(float x, float y, uint32_t color, const char *text) {
  pen()->AddText({x, y}, packed(color), text);
}

// ---- The window's frame -------------------------------------------------------------------------

bool gui_start(GLFWwindow *glfw_window, const void *font, size_t font_size) {
  window = glfw_window, font_file = font, font_file_size = font_size;
  scale = density = 0;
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

void gui_begin_frame(float new_scale, float new_density, float mouse_x, float mouse_y) {
  ImGuiIO &io = ImGui::GetIO();
  ImGui_ImplOpenGL3_NewFrame();
  if (new_scale != scale || new_density != density) {
    scale = new_scale, density = new_density;
    set_style();
    set_fonts();
  }
  ImGui_ImplGlfw_NewFrame();
  io.DeltaTime = std::clamp(io.DeltaTime, 1e-5f, 1.0f); // ImGui asserts on a frame of no length
  // The backend asks where the cursor is now, but a click belongs where the cursor was then.
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = {mouse_x, mouse_y};
#else
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(mouse_x, mouse_y);
#endif
  ImGui::NewFrame();
  label_hovered = false;
}

void gui_end_frame(void) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void gui_feed_key(int key, int scancode, int action, int mods) {
  if (key != GLFW_KEY_UNKNOWN) ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, mods);
}
void gui_feed_character(unsigned character) { ImGui_ImplGlfw_CharCallback(window, character); }
void gui_feed_button(int button, int action, int mods) {
  ImGui_ImplGlfw_MouseButtonCallback(window, button, action, mods);
}
void gui_feed_scroll(double right, double up) { ImGui_ImplGlfw_ScrollCallback(window, right, up); }

bool gui_wants_mouse(void) { return ImGui::GetIO().WantCaptureMouse; }
bool gui_wants_keys(void) {
  return ImGui::GetIO().WantCaptureKeyboard || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}
bool gui_in_use(void) { return ImGui::IsAnyItemActive(); }
bool gui_double_clicked(void) { return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0); }
void gui_focus_next(void) { ImGui::SetKeyboardFocusHere(); }
void gui_scroll_here(void) { ImGui::SetScrollHereY(0); }

void gui_divider(void) {
  ImGui::SameLine(0, gui_em());
  ImVec2 at = ImGui::GetCursorScreenPos();
  at.x -= std::floor(gui_em() / 2);
  pen()->AddLine(at, {at.x, at.y + ImGui::GetFrameHeight()}, packed(GUI_RULE));
}

void gui_align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(gui_width() - width, 0.0f));
}

void gui_begin_area(const char *id, GuiRect place, GuiArea kind) {
  bool floats = kind == GUI_CARD || kind == GUI_CAPTION;
  ImVec2 pivot = {floats ? 0.5f : 0, kind == GUI_STRIP || kind == GUI_CAPTION ? 1.0f : 0};
  ImGuiWindowFlags flags = FIXED;
  if (!floats) flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (kind == GUI_BAR) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (kind == GUI_CAPTION) flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar;
  ImGui::SetNextWindowPos({place.x + pivot.x * place.width, place.y + pivot.y * place.height}, 0,
                          pivot);
  ImGui::SetNextWindowSize({place.width, kind <= GUI_COLUMN ? place.height : 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {place.width, place.height});
  ImGui::SetNextWindowBgAlpha(kind == GUI_CAPTION ? 0.85f : 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, floats ? 6 * scale : 0);
  ImGui::Begin(id, nullptr, flags);
  ImGui::PopStyleVar();
}

float gui_end_area(void) {
  float height = ImGui::GetWindowHeight();
  ImGui::End();
  return height;
}

bool gui_section(const char *title, bool *open, bool unfold) {
  if (unfold) ImGui::SetNextItemOpen(true);
  return ImGui::CollapsingHeader(plain(title).c_str(), open, ImGuiTreeNodeFlags_DefaultOpen);
}

bool gui_begin_menu(const char *label) {
  ImGui::PushStyleColor(ImGuiCol_Button, rgba(ImGui::IsPopupOpen(label) ? HOVERED : GUI_PANEL));
  if (gui_button(label)) ImGui::OpenPopup(label);
  ImGui::PopStyleColor();
  if (!ImGui::IsPopupOpen(label)) return false;
  ImVec2 corner = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 2 * scale};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSizeConstraints({18 * gui_em(), 0},
                                      {FLT_MAX, ImGui::GetIO().DisplaySize.y - corner.y});
  return ImGui::BeginPopup(label);
}

void gui_end_menu(void) { ImGui::EndPopup(); }

bool gui_begin_dialog(const char *title, float width) {
  ImVec2 room = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, 0, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(width, room.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8 * scale);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(gui_em(), gui_em()));
  bool shown = ImGui::BeginPopupModal(title, nullptr, FIXED & ~ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
  if (shown) gui_title(title);
  return shown;
}

void gui_close_dialog(void) { ImGui::CloseCurrentPopup(); }
void gui_end_dialog(void) { ImGui::EndPopup(); }

void gui_draw_band(GuiRect band) {
  ImVec2 from = {band.x, band.y}, to = {band.x + band.width, band.y + band.height};
  ImGui::GetBackgroundDrawList()->AddRectFilled(from, to, packed(GUI_ACCENT, 0.2f));
  ImGui::GetBackgroundDrawList()->AddRect(from, to, packed(LIT));
}
