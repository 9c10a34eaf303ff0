# `cpack` makes a .deb, and `cpack --config CPackSourceConfig.cmake` an archive of the source.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The nestray authors" CACHE STRING "Who answers for the package")
set(CPACK_PACKAGE_DESCRIPTION
  "It draws the text format of MIT's course 6.837, OBJ, glTF, Inventor and VRML models, and motion capture.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME "nestray-${PROJECT_VERSION}")
string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source}/(build[^/]*|\\.git|\\.cache|_CPack_Packages)(/|$)"
  "^${source}/output/.*\\.(png|jpg|gif|mp4)$" "/(__pycache__|node_modules)/" "\\.(deb|tar\\.gz)$")

include(CPack)
