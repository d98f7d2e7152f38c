neuralengine_require(hwy 1.0 google/highway 1.4.0
  HWY_ENABLE_TESTS HWY_ENABLE_EXAMPLES HWY_ENABLE_CONTRIB HWY_ENABLE_INSTALL)
neuralengine_require(nlohmann_json 3.11 nlohmann/json v3.11.3)
neuralengine_require_stb()
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()

add_library(neuralengine_full STATIC
  export/c_family.cpp
  export/c_header.cpp
  export/css.cpp
  export/css_board.cpp
  export/css_circuit.cpp
  export/css_moves.cpp
  export/cuda.cpp
  export/glsl.cpp
  export/html.cpp
  export/play_sample.cpp
  export/shader.cpp
  export/source_text.cpp
  export/straight_line.cpp
  io/bare_network.cpp
  io/control_layout.cpp
  io/inputs_file.cpp
  io/json_document.cpp
  io/json_manifest.cpp
  io/json_output.cpp
  io/json_reader.cpp
  io/json_reports.cpp
  io/json_screen.cpp
  io/json_task.cpp
  io/json_writer.cpp
  io/output_folder.cpp
  io/png.cpp
  io/templates.cpp
  kernels/kernels.cpp
  questions/evaluation.cpp
  questions/expression.cpp
  questions/recording.cpp
  solve/breadth_first.cpp
  solve/explorer.cpp
  solve/moves.cpp
  solve/search.cpp
  solve/search_worlds.cpp
  solve/solve.cpp
  task/environment.cpp
  task/filtered_frames.cpp
  task/group.cpp
  task/policy.cpp
  task/prepared_task.cpp
  task/recorder.cpp
  vnnlib/digits.cpp
  vnnlib/problem.cpp
  vnnlib/witness.cpp)
set_source_files_properties(io/png.cpp kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
neuralengine_publish(neuralengine_full neuralengine)
set_target_properties(neuralengine_full PROPERTIES OUTPUT_NAME neuralengine)
target_include_directories(neuralengine_full PRIVATE .)
target_include_directories(neuralengine_full SYSTEM PRIVATE "${NEURALENGINE_STB_DIR}")
target_link_libraries(neuralengine_full
  PUBLIC neuralengine::core
  PRIVATE hwy::hwy)
neuralengine_use_headers(neuralengine_full nlohmann_json::nlohmann_json)
neuralengine_uses_avx(neuralengine_full)
if(NOT MSVC)
  target_compile_options(neuralengine_full PRIVATE -fexceptions)
endif()
set(web controls.js css_page.css css_page.html engine.js gallery.html gamepads.js inspector.js
  main.js page.css page.html pointer.js runtime.js runtime.wasm.gz saved.js screen.js sound.js
  unpack.wasm webgl.js worker.js)
list(TRANSFORM web PREPEND ../web/)
neuralengine_embed_files(neuralengine_full ${web} export/game.cu.in export/picture.cu.in)

neuralengine_provide(AUTO deflate libdeflate)
if(deflate)
  target_link_libraries(neuralengine_full PRIVATE ${deflate})
  set_source_files_properties(io/png.cpp PROPERTIES COMPILE_DEFINITIONS NEURALENGINE_HAS_LIBDEFLATE)
else()
  message(STATUS "libdeflate is not installed, so PNGs will be slower and larger")
endif()

# It writes x86-64, and needs only the core and Xbyak's headers.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#if !defined(__x86_64__) && !defined(_M_X64)\n#error\n#endif\nint main() {}"
  NEURALENGINE_IS_X86_64)
if(NEURALENGINE_IS_X86_64)
  neuralengine_choose_part(jit xbyak xbyak)
endif()
if(xbyak)
  add_library(neuralengine_jit STATIC jit/assembler.cpp jit/jit.cpp jit/listing.cpp)
  neuralengine_publish(neuralengine_jit jit)
  target_include_directories(neuralengine_jit PRIVATE .)
  neuralengine_use_headers(neuralengine_jit ${xbyak})
  target_link_libraries(neuralengine_jit PUBLIC neuralengine::core)
  if(NOT MSVC)
    target_compile_options(neuralengine_jit PRIVATE -fexceptions)
  endif()
endif()

neuralengine_add_part(gif gif.cpp indexed_colours.cpp)
neuralengine_add_part(gl context.cpp gl_renderer.cpp)
neuralengine_add_part(onnx
  algebra.cpp export.cpp graph.cpp import.cpp obstacle.cpp safeguards.cpp shape.cpp stages.cpp
  step.cpp stored_tensor.cpp tensor.cpp
  operators/activation.cpp operators/arithmetic.cpp operators/constant.cpp operators/indexing.cpp
  operators/layout.cpp operators/machine_learning.cpp operators/nonlinear.cpp operators/reduction.cpp)
neuralengine_add_part(prove encoding.cpp goals.cpp over_time.cpp prove.cpp unrolling.cpp)
neuralengine_add_part(player
  activation_map.cpp cartridge_deck.cpp devices.cpp inspector.cpp keys.cpp overlay.cpp player.cpp
  saved_file.cpp screen.cpp session.cpp speaker.cpp watcher.cpp window.cpp)
add_subdirectory(host)
