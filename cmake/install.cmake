include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/neuralengine")
set(examples_dir "${CMAKE_INSTALL_DATADIR}/neuralengine/examples")

# A static library is of no use without those that it links. Any that were fetched go into its
# export set, in a directory where they cannot replace a user's own copy.
function(neuralengine_bundle_fetched name target)
  get_target_property(linked ${target} LINK_LIBRARIES)
  foreach(library IN LISTS linked)
    if(NOT TARGET "${library}")
      continue()
    endif()
    get_target_property(package ${library} NEURALENGINE_FETCHED)
    if(package)
      get_target_property(real_name ${library} NAME)
      install(TARGETS ${real_name} EXPORT neuralengine-${name}
              ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/neuralengine")
      FetchContent_GetProperties(${package} SOURCE_DIR sources)
      file(GLOB licences "${sources}/LICENSE*" "${sources}/COPYING*")
      install(FILES ${licences} DESTINATION "${CMAKE_INSTALL_DOCDIR}/${package}")
      set_property(GLOBAL APPEND PROPERTY NEURALENGINE_BUNDLED ${package})
    endif()
  endforeach()
endfunction()

# A set of its own for each target that needs a third-party package, so that a user of core and
# authoring alone needs none. The build directory is a package too.
function(neuralengine_export name)
  if(TARGET ${ARGV1})
    install(TARGETS ${ARGN} EXPORT neuralengine-${name})
    neuralengine_bundle_fetched(${name} ${ARGV1})
    install(EXPORT neuralengine-${name} NAMESPACE neuralengine:: DESTINATION "${package_dir}")
    export(EXPORT neuralengine-${name} NAMESPACE neuralengine:: FILE neuralengine-${name}.cmake)
  else()
    file(REMOVE "${PROJECT_BINARY_DIR}/neuralengine-${name}.cmake")
  endif()
endfunction()

neuralengine_export(core neuralengine_core neuralengine_authoring)
foreach(name c full assets learning host command ${neuralengine_parts})
  neuralengine_export(${name} neuralengine_${name})
endforeach()

get_property(bundled GLOBAL PROPERTY NEURALENGINE_BUNDLED)
set(finds_libdeflate OFF)
if(TARGET neuralengine_found::libdeflate)
  set(finds_libdeflate ON)
endif()
configure_package_config_file(cmake/neuralengine-config.cmake.in installed/neuralengine-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS examples_dir)
block()
  set(examples_dir "${NEURALENGINE_EXAMPLES_DIR}")
  configure_package_config_file(cmake/neuralengine-config.cmake.in neuralengine-config.cmake
    INSTALL_DESTINATION . INSTALL_PREFIX "${PROJECT_BINARY_DIR}" PATH_VARS examples_dir)
endblock()
write_basic_package_version_file(neuralengine-config-version.cmake COMPATIBILITY SameMinorVersion)
foreach(file bytes_to_header.cmake cartridges.cmake game_main.cpp.in parts.cmake utf8.manifest
             utf8.rc utf8_paths.cpp)
  configure_file(cmake/${file} ${file} COPYONLY)
  install(FILES cmake/${file} DESTINATION "${package_dir}")
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/installed/neuralengine-config.cmake"
              "${PROJECT_BINARY_DIR}/neuralengine-config-version.cmake"
        DESTINATION "${package_dir}")
install(DIRECTORY examples/ DESTINATION "${examples_dir}")
# Beside the examples, whose pages link to them.
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATADIR}/neuralengine"
        FILES_MATCHING PATTERN *.md PATTERN *.png)
install(FILES LICENSE TYPE DOC)
