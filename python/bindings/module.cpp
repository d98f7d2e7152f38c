#include "common.hpp"
#include "neuralengine/authoring/error.hpp"

namespace neuralengine::python {
namespace {

void set_error(const Error& error) {
  const nb::object exception =
      nb::module_::import_("neuralengine.errors")
          .attr("from_code")(static_cast<int>(error.code), bytes_of(as_bytes(error.message)));
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    set_error(error);
  } catch (const AuthorError& mistake) {
    set_error(mistake.error());
  }
}

}  // namespace
}  // namespace neuralengine::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's own signature
NB_MODULE(_core, module) {
  using namespace neuralengine::python;
  nb::set_leak_warnings(false);  // Other libraries keep what they are given until the process ends.
  nb::register_exception_translator(translate);
  bind_network(module);
  bind_cartridge(module);
  bind_signals(module);
  bind_worlds(module);
  bind_environment(module);
  bind_recorder(module);
  bind_questions(module);
}
