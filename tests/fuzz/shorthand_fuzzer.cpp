// Whatever a model writes, the answer is an error, or a program that applies.
#include "lab/scripted_writer.hpp"
#include "neuralengine/model/bytes.hpp"
#include "studio/answer.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Scene scene;
  if (!scene.apply("box(lamp.pole, 0, 1, 0, 2, 2, 2, red)")) std::abort();
  const std::string text(as_text({data, size}));
  testing::ScriptedWriter writer(text);
  const std::atomic<bool> never = false;
  const Result<studio::Answer> answer = studio::answer(writer, scene, "", text, never);
  if (answer && !scene.apply(answer->program)) std::abort();
  return 0;
}
