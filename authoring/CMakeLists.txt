add_library(neuralengine_authoring STATIC
  src/builder/blocks.cpp
  src/builder/build.cpp
  src/builder/builder.cpp
  src/builder/close_rules.cpp
  src/builder/declarations.cpp
  src/builder/pool.cpp
  src/builder/sounds.cpp
  src/builder/state.cpp
  src/certificate/certify.cpp
  src/certificate/from_weights.cpp
  src/certificate/outline.cpp
  src/certificate/search.cpp
  src/circuits/angles.cpp
  src/circuits/arithmetic.cpp
  src/circuits/linear.cpp
  src/circuits/logic.cpp
  src/circuits/quotients.cpp
  src/circuits/rounding.cpp
  src/circuits/select.cpp
  src/circuits/tables.cpp
  src/circuits/vectors.cpp
  src/circuits/wide.cpp
  src/form.cpp
  src/graph.cpp
  src/mistakes.cpp
  src/painter/cover.cpp
  src/painter/font.cpp
  src/painter/layers.cpp
  src/painter/painter.cpp
  src/painter/raster.cpp
  src/painter/shapes.cpp
  src/painter/sheets.cpp
  src/painter/sprites.cpp
  src/painter/text.cpp
  src/passes/clamp_unshown.cpp
  src/passes/drop_dead_neurons.cpp
  src/passes/fold_constants.cpp
  src/passes/merge_equal_neurons.cpp
  src/passes/netlist.cpp
  src/passes/number_canonically.cpp
  src/passes/prove_exact.cpp
  src/passes/remark_on_cost.cpp
  src/passes/share_long_sums.cpp
  src/perspective/faces.cpp
  src/perspective/fixed.cpp
  src/perspective/lens.cpp
  src/perspective/light.cpp
  src/perspective/moving.cpp
  src/perspective/partition.cpp
  src/perspective/perspective.cpp
  src/perspective/polygon.cpp
  src/perspective/uprights.cpp
  src/scene3d/controls.cpp
  src/scene3d/level.cpp
  src/scene3d/orthographic.cpp
  src/scene3d/patterns.cpp
  src/scene3d/physics3d.cpp
  src/scene3d/sight.cpp
  src/scene3d/span.cpp
  src/scene3d/polytope.cpp
  src/scene3d/projection.cpp
  src/scene3d/scene3d.cpp
  src/scenes/commands.cpp
  src/scenes/parser.cpp
  src/scenes/values.cpp
  src/scenes/world.cpp
  src/screen/screen_builder.cpp
  src/site.cpp
  src/task/draft.cpp
  src/task/function.cpp
  src/task/task_builder.cpp
  src/task/with_policy.cpp
  src/tiles/terrain.cpp
  src/tiles/tile_map.cpp
  src/trained/box_bounds.cpp
  src/trained/color_head.cpp
  src/trained/error_bound.cpp
  src/trained/fixed_point.cpp
  src/write_cartridge.cpp)
neuralengine_publish(neuralengine_authoring authoring include)
target_include_directories(neuralengine_authoring PRIVATE src)
target_link_libraries(neuralengine_authoring PUBLIC neuralengine::core)

# A cartridge's bytes must not depend on the host project's flags, or on whether the CPU fuses.
if(NOT MSVC)
  target_compile_options(neuralengine_authoring PRIVATE -fno-fast-math -ffp-contract=off)
  target_compile_options(neuralengine_authoring PUBLIC -fexceptions)
else()
  target_compile_options(neuralengine_authoring PRIVATE /utf-8)
endif()
