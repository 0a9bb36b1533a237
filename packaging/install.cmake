# What `cmake --install` and the Debian package hold.
set(described ${PROJECT_BINARY_DIR}/described)
add_custom_command(OUTPUT ${described}/shakedown.1.gz ${described}/shakedown DEPENDS shakedown
    COMMAND ${CMAKE_COMMAND} -E make_directory ${described}
    COMMAND shakedown reference man > ${described}/shakedown.1
    COMMAND gzip -9nf ${described}/shakedown.1
    COMMAND shakedown reference bash > ${described}/shakedown
    COMMENT "Writing the manual page and the shell's completion")
add_custom_target(described ALL DEPENDS ${described}/shakedown.1.gz ${described}/shakedown)

install(TARGETS shakedown DESTINATION bin)
install(DIRECTORY docs scenes tuning web/starter DESTINATION share/shakedown)
# It takes TypeScript to build, which `./dev package` installs.
install(FILES ${PROJECT_BINARY_DIR}/shakedown-client-${PROJECT_VERSION}.tgz DESTINATION share/shakedown OPTIONAL)
# The window reads the manual, and some systems leave share/doc out.
file(CREATE_LINK ../../shakedown/docs ${PROJECT_BINARY_DIR}/docs SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/docs DESTINATION share/doc/shakedown)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/shakedown)
install(FILES ${described}/shakedown.1.gz DESTINATION share/man/man1)
install(FILES ${described}/shakedown DESTINATION share/bash-completion/completions)
install(FILES packaging/shakedown.desktop DESTINATION share/applications)
install(FILES packaging/shakedown.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/shakedown.xml DESTINATION share/mime/packages)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME shakedown)
set(CPACK_PACKAGE_CONTACT "The Shakedown project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor and visual debugger for game physics")
set(CPACK_PACKAGE_DESCRIPTION "Tunes the constants of a game, plots its runs and logs, audits its tracks and\nscans, and exports what was tuned.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, and so is in no ELF header.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-image-formats-plugins, libgl1-mesa-dri, fonts-inter, fonts-dejavu-core, libproj25, nodejs (>= 18)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "chromium, chromium-headless-shell, shared-mime-info")
include(CPack)
