#include "base/lists.h"
