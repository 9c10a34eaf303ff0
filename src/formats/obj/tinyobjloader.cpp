// Compiles tinyobjloader, which is a header-only library.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
