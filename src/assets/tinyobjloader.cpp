// The library's own code, compiled here because the packaged build reads numbers as floats.

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
