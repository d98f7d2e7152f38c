// On Windows, GCC 12's std::filesystem::path writes a narrow string as UTF-8 but reads one as
// Latin-1, through the "C" locale. Later versions read UTF-8. neuralengine_use_utf8 has the linker
// send that one conversion here, which mends every path in the program.
#include <codecvt>
#include <locale>

extern "C" std::codecvt_base::result NEURALENGINE_WRAPPED_DO_IN(
    const void* /*facet*/, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const std::codecvt_utf8_utf16<wchar_t> utf8;
  return utf8.in(state, from, from_end, from_next, to, to_end, to_next);
}
