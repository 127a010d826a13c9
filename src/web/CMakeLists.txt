recount_layer(web)

set(app ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${app}/src/* ${app}/public/*)
set(outputs index.html viewer.html app.js app.css icon.svg licences.txt)
list(TRANSFORM outputs PREPEND ${PROJECT_BINARY_DIR}/web/)
add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${PROJECT_SOURCE_DIR}/tools/web.sh vite build --outDir ${PROJECT_BINARY_DIR}/web
    DEPENDS ${inputs} ${app}/package.json ${app}/tsconfig.json ${app}/vite.config.ts
    COMMENT "Building the web app"
    VERBATIM)
add_custom_target(web_app DEPENDS ${outputs})

set_source_files_properties(files.cpp PROPERTIES OBJECT_DEPENDS "${outputs}")
add_dependencies(recount_web web_app)
file(RELATIVE_PATH built ${CMAKE_BINARY_DIR} ${PROJECT_BINARY_DIR}/web)
target_compile_options(recount_web PRIVATE --embed-dir=${built})
