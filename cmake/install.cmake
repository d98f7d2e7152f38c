include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/neuralengine")
set(examples_dir "${CMAKE_INSTALL_DATADIR}/neuralengine/examples")

# Two sets, so that a user of core and authoring alone needs no third-party package.
install(TARGETS neuralengine_core neuralengine_authoring EXPORT neuralengine-core)
install(EXPORT neuralengine-core NAMESPACE neuralengine:: DESTINATION "${package_dir}")
if(NEURALENGINE_FULL)
  install(TARGETS neuralengine_full EXPORT neuralengine-full)
  install(EXPORT neuralengine-full NAMESPACE neuralengine:: DESTINATION "${package_dir}")
endif()
if(NEURALENGINE_TOOLS)
  install(TARGETS neuralengine_command)
endif()

configure_package_config_file(cmake/neuralengine-config.cmake.in neuralengine-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS examples_dir)
write_basic_package_version_file(neuralengine-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/neuralengine-config.cmake"
              "${PROJECT_BINARY_DIR}/neuralengine-config-version.cmake"
              cmake/cartridges.cmake cmake/bytes_to_header.cmake
        DESTINATION "${package_dir}")
install(DIRECTORY examples/ DESTINATION "${examples_dir}")
install(FILES LICENSE TYPE DOC)
