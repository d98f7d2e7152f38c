neuralengine_require(doctest 2.4.9 doctest/doctest v2.5.2 DOCTEST_WITH_MAIN_IN_STATIC_LIB)

add_library(doctest_main OBJECT doctest_main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)
target_compile_options(doctest_main PRIVATE -O0)

set_source_files_properties(embedding/full_package/main.cpp embedding/hostile_host.cpp
  gif/gif_test.cpp io/png_test.cpp ../tools/template/game.cpp ../tools/template/game_test.cpp
  ../web/runtime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(neuralengine_tests
  assets/assets_test.cpp
  authoring/advice_test.cpp
  authoring/art_test.cpp
  authoring/builder_test.cpp
  authoring/call_network_test.cpp
  authoring/maths_test.cpp
  authoring/mistakes_test.cpp
  authoring/painter_test.cpp
  authoring/perspective_test.cpp
  authoring/physics3d_test.cpp
  authoring/pool_test.cpp
  authoring/random_programs_test.cpp
  authoring/scene3d_test.cpp
  authoring/scene_program_test.cpp
  authoring/trained_test.cpp
  c_api/c_api_test.cpp
  check/check_test.cpp
  check/soundness_test.cpp
  engine/custom_game_test.cpp
  engine/engine_test.cpp
  engine/new_game_test.cpp
  engine/replay_test.cpp
  engine/save_test.cpp
  engine/saved_state_test.cpp
  engine/synthesiser_test.cpp
  engine/worlds_test.cpp
  export/c_header_test.cpp
  export/float32_test.cpp
  export/screen_test.cpp
  games/console_test.cpp
  games/cup_pong_test.cpp
  games/dungeon_test.cpp
  games/flappy_test.cpp
  games/isles_test.cpp
  games/isles_trained_test.cpp
  games/parkour_test.cpp
  games/platformer_test.cpp
  games/pong_test.cpp
  games/rocks_test.cpp
  games/scenes_test.cpp
  games/snake_test.cpp
  games/sokoban_test.cpp
  games/tutorial_test.cpp
  host/host_test.cpp
  io/control_layout_test.cpp
  io/inputs_file_test.cpp
  io/json_test.cpp
  io/png_test.cpp
  model/cart_codec_test.cpp
  model/declaration_test.cpp
  model/error_test.cpp
  model/file_test.cpp
  model/text_test.cpp
  player/resolution_test.cpp
  render/conformance_test.cpp
  render/redraw_test.cpp
  render/sampling_test.cpp
  solve/solve_test.cpp
  task/task_test.cpp
  vnnlib/vnnlib_test.cpp)
target_link_libraries(neuralengine_tests PRIVATE
  console_machine neuralengine::assets neuralengine::c neuralengine::host neuralengine_support doctest_main
  nlohmann_json::nlohmann_json)
target_include_directories(neuralengine_tests SYSTEM PRIVATE "${NEURALENGINE_STB_DIR}")

target_compile_definitions(neuralengine_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  NEURALENGINE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" NEURALENGINE_COMPILER="${CMAKE_CXX_COMPILER}")
target_compile_options(neuralengine_tests PRIVATE -O1)  # They build in half the time.
add_dependencies(neuralengine_tests neuralengine_games)
function(add_skipped_test name)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "skipped: that part is not built")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endfunction()

set(modules assets authoring c_api check engine export games host io model player render solve task vnnlib)
foreach(part gif gl onnx prove)
  if(TARGET neuralengine::${part})
    target_sources(neuralengine_tests PRIVATE ${part}/${part}_test.cpp)
    target_link_libraries(neuralengine_tests PRIVATE neuralengine::${part})
    list(APPEND modules ${part})
  else()
    add_skipped_test(${part})
  endif()
endforeach()
if(TARGET neuralengine::prove)
  target_sources(neuralengine_tests PRIVATE prove/over_time_test.cpp)
endif()
if(TARGET neuralengine::onnx)
  target_sources(neuralengine_tests PRIVATE onnx/import_test.cpp)
endif()
if(TARGET neuralengine::learning)
  add_subdirectory(learning)
else()
  add_skipped_test(learning)
endif()
foreach(module IN LISTS modules)
  add_test(NAME ${module} COMMAND neuralengine_tests "--source-file=*/tests/${module}/*")
  set_tests_properties(${module} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

add_executable(studio_tests lab/studio_test.cpp)
target_link_libraries(studio_tests PRIVATE studio_core neuralengine_support doctest_main)
target_compile_options(studio_tests PRIVATE -O0)
add_test(NAME studio COMMAND studio_tests)
add_test(NAME studio.command COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/lab/studio_test.sh" "${PROJECT_BINARY_DIR}")

if(TARGET lucid_field)
  add_executable(lucid_tests lab/lucid_field_test.cpp)
  target_link_libraries(lucid_tests PRIVATE lucid_field hwy::hwy neuralengine_support doctest_main)
  target_compile_definitions(lucid_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    LUCID_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(lucid_tests PRIVATE -O1)
  add_test(NAME lucid COMMAND lucid_tests)
else()
  add_skipped_test(lucid)
endif()
if(TARGET lucid)
  target_sources(lucid_tests PRIVATE lab/lucid_making_test.cpp)
  target_link_libraries(lucid_tests PRIVATE lucid_making)
  add_test(NAME lucid.command COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/lab/lucid_test.sh" "${PROJECT_BINARY_DIR}")
else()
  add_skipped_test(lucid.command)
endif()

# A program apart, since counting allocations would blunt the address sanitizer for all the rest.
add_executable(embedding_tests embedding/rules_test.cpp)
add_test(NAME embedding COMMAND embedding_tests)
# For scripts/verify. The threaded code is all in headers, so the libraries need no second build.
add_executable(thread_tests EXCLUDE_FROM_ALL embedding/rules_test.cpp)
target_compile_options(thread_tests PRIVATE -fsanitize=thread)
target_link_options(thread_tests PRIVATE -fsanitize=thread)
foreach(tests embedding_tests thread_tests)
  target_link_libraries(${tests} PRIVATE neuralengine_support neuralengine_heap_meter doctest_main)
  target_compile_options(${tests} PRIVATE -O1)
  add_dependencies(${tests} flappy_cartridge)
endforeach()

# A program apart, since it replaces mprotect.
if(TARGET neuralengine::jit AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(jit_tests jit/jit_test.cpp)
  target_link_libraries(jit_tests PRIVATE neuralengine_support doctest_main)
  target_compile_options(jit_tests PRIVATE -O1)
  add_dependencies(jit_tests neuralengine_games)
  add_test(NAME jit COMMAND jit_tests)
else()
  add_skipped_test(jit)
endif()

# For scripts/platforms: the few tests that turn on a library's version, without all the games.
add_executable(platform_tests EXCLUDE_FROM_ALL engine/worlds_test.cpp model/text_test.cpp)
set_target_properties(platform_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # They are linted above.
target_link_libraries(platform_tests PRIVATE neuralengine_support doctest_main)
target_compile_definitions(platform_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
add_dependencies(platform_tests flappy_cartridge isles_cartridge parkour_cartridge cup-pong_cartridge)
if(TARGET neuralengine::gif)
  target_sources(platform_tests PRIVATE gif/gif_test.cpp)
  target_include_directories(platform_tests SYSTEM PRIVATE "${NEURALENGINE_STB_DIR}")
  target_link_libraries(platform_tests PRIVATE neuralengine::gif)
  add_dependencies(platform_tests bounce_cartridge)
endif()
if(TARGET neuralengine::learning)
  target_sources(platform_tests PRIVATE learning/files_test.cpp learning/gradients_test.cpp)
  target_include_directories(platform_tests PRIVATE ../learning/src)
  target_compile_definitions(platform_tests PRIVATE
    $<$<TARGET_EXISTS:neuralengine_avx2_arithmetic>:NEURALENGINE_WIDE_ARITHMETIC>)
  target_link_libraries(platform_tests PRIVATE neuralengine::learning)
endif()

add_test(NAME snake_published COMMAND neuralengine_tests "--test-case=Snake reproduces*")
set_tests_properties(snake_published PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")

foreach(name command debugging outputs questions)
  add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command/${name}_test.sh"
    "${PROJECT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/data")
endforeach()

foreach(route checkout installed)
  add_test(NAME new.${route}
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command/new_test.sh" ${route} "${PROJECT_BINARY_DIR}")
endforeach()

if(TARGET neuralengine::player)
  foreach(program four_pads hooked_player)
    add_executable(${program} player/${program}.cpp)
    target_link_libraries(${program} PRIVATE neuralengine::player SDL2::SDL2)
    target_include_directories(${program} PRIVATE .)
    target_compile_options(${program} PRIVATE -O0)
  endforeach()
  add_test(NAME window
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/player/player_test.sh" "${PROJECT_BINARY_DIR}")
  add_test(NAME inspector
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/player/inspector_test.sh" "${PROJECT_BINARY_DIR}")
  add_test(NAME window.games
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/player/games_test.sh" "${PROJECT_BINARY_DIR}")
  add_test(NAME window.studio
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/lab/studio_window_test.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(window window.games window.studio inspector PROPERTIES SKIP_RETURN_CODE 77)
else()
  add_skipped_test(window)
  add_skipped_test(window.games)
  add_skipped_test(window.studio)
  add_skipped_test(inspector)
endif()

if(TARGET lucid AND TARGET neuralengine::player)
  add_test(NAME window.lucid
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/lab/lucid_window_test.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(window.lucid PROPERTIES SKIP_RETURN_CODE 77)
else()
  add_skipped_test(window.lucid)
endif()

add_executable(hostile_host embedding/hostile_host.cpp embedding/second_unit.cpp)
target_link_libraries(hostile_host PRIVATE neuralengine::core)
target_compile_options(hostile_host PRIVATE
  -fno-exceptions -fno-rtti -ffast-math -Wall -Wextra -Werror)
add_test(NAME hostile_host
  COMMAND hostile_host "${CMAKE_CURRENT_SOURCE_DIR}/data/version_1/flappy.cart")

# The same, with neither files nor threads.
add_executable(bare_host embedding/bare_host.cpp)
target_link_libraries(bare_host PRIVATE neuralengine::core)
target_compile_options(bare_host PRIVATE -O0)
neuralengine_embed_cartridge(bare_host flappy data/version_1/flappy.cart)
add_test(NAME bare_host COMMAND bare_host)

add_test(NAME includes COMMAND bash tests/embedding/includes_test.sh "${CMAKE_CXX_COMPILER}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
# If it fails, run scripts/wasm.
add_test(NAME wasm_is_current COMMAND sha256sum --check --quiet web/wasm.sha256
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

add_test(NAME if_signal COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only
  -I include -I authoring/include tests/authoring/if_signal.cpp
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(if_signal PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*Use select\\(condition")

# scripts/verify takes the other two routes, which build the library again.
add_test(NAME package COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/embedding/package_test.sh"
  installed "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")

add_test(NAME examples COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/embedding/examples_test.sh"
  "${PROJECT_BINARY_DIR}")
set_tests_properties(examples PROPERTIES COST 100)  # It takes longest, so it starts first.

# Those tests and scripts/wasm build these apart; here they are only named, for the linter.
add_library(other_projects OBJECT EXCLUDE_FROM_ALL
  embedding/full_package/main.cpp ../tools/template/game.cpp ../tools/template/game_test.cpp
  ../web/runtime.cpp)
target_include_directories(other_projects PRIVATE ../src)
target_link_libraries(other_projects PRIVATE neuralengine::neuralengine neuralengine::authoring)

add_subdirectory(docs)

# Without NEURALENGINE_FUZZ they are only compiled, so that they cannot rot.
set(readers assets cart json question replay save scene shorthand)
if(TARGET neuralengine::learning)
  list(APPEND readers checkpoint)
endif()
if(TARGET lucid_field)
  list(APPEND readers field)
endif()
if(TARGET lucid_making)
  list(APPEND readers depth)
endif()
foreach(reader IN LISTS readers)
  if(NEURALENGINE_FUZZ)
    add_executable(${reader}_fuzzer fuzz/${reader}_fuzzer.cpp)
    target_compile_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
    target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${reader}_fuzzer OBJECT fuzz/${reader}_fuzzer.cpp)
    target_compile_options(${reader}_fuzzer PRIVATE -O0)
  endif()
  target_link_libraries(${reader}_fuzzer PRIVATE neuralengine_support
    $<$<STREQUAL:${reader},checkpoint>:neuralengine::learning> $<$<STREQUAL:${reader},field>:lucid_field>
    $<$<STREQUAL:${reader},depth>:lucid_making>)
endforeach()
target_include_directories(assets_fuzzer PRIVATE ../assets/src)
target_link_libraries(assets_fuzzer PRIVATE neuralengine::assets)
target_link_libraries(shorthand_fuzzer PRIVATE studio_core)
