// Linked into builds with AddressSanitizer. EGL unloads the graphics driver before the leak check,
// and what the driver's globals held would then look like leaks from nowhere.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
