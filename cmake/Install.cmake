include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/nestray")
set(data_folder "${CMAKE_INSTALL_DATADIR}/nestray")

# So that libraries from a prefix of their own, such as a conda one, are still found.
set_target_properties(nestray nestray_library ${nestray_companions}
  PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS nestray)
install(TARGETS ${nestray_companions} DESTINATION "${CMAKE_INSTALL_LIBDIR}/nestray")
install(PROGRAMS tools/nestray-slurm TYPE BIN)
install(TARGETS nestray_library EXPORT nestray)
install(DIRECTORY include/nestray TYPE INCLUDE)

# The library's users need no other package, so its targets are the whole of its configuration.
install(EXPORT nestray NAMESPACE nestray:: FILE nestrayConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(nestrayConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/nestrayConfigVersion.cmake" DESTINATION "${package_folder}")

install(DIRECTORY scenes tools/editors/vscode DESTINATION "${data_folder}")
install(DIRECTORY tools/editors/vim/ DESTINATION "${CMAKE_INSTALL_DATADIR}/vim/vimfiles")
install(FILES tools/completion/nestray.bash RENAME nestray
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES tools/completion/_nestray DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT nestray.1 DEPENDS nestray cmake/ManPage.cmake VERBATIM
    COMMAND "${CMAKE_COMMAND}" -D "program=$<TARGET_FILE:nestray>" -D page=nestray.1
      -P "${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake")
  add_custom_target(nestray_man_page ALL DEPENDS nestray.1)
  install(FILES "${PROJECT_BINARY_DIR}/nestray.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
