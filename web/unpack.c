/* A few kilobytes of WebAssembly that inflate the page's runtime. A browser's own inflater makes
 * its caller wait, and a script that follows the page's own must find the engine running. */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
/* The page gives it all the room that it needs. */
#define STBI_MALLOC(size) NULL
#define STBI_REALLOC(memory, size) NULL
#define STBI_FREE(memory)
#include <stb_image.h>
