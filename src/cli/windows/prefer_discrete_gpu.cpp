// On a laptop with two GPUs, these ask NVIDIA's and AMD's drivers for the faster one. They look for them in the
// program.
extern "C" {
__declspec(dllexport) extern const unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) extern const int AmdPowerXpressRequestHighPerformance = 1;
}
