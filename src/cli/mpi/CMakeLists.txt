add_executable(chromalife_mpi main.cpp mpi_link.cpp)
chromalife_options(chromalife_mpi)
target_link_libraries(chromalife_mpi PRIVATE chromalife_cli chromalife_spread MPI::MPI_CXX)
set_target_properties(chromalife_mpi PROPERTIES OUTPUT_NAME chromalife-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
