#pragma once

// For the library's own headers.
#ifdef _WIN32
#define CHROMALIFE_VISIBLE
#ifdef CHROMALIFE_BUILDING
#define CHROMALIFE_EXPORT __declspec(dllexport)
#else
#define CHROMALIFE_EXPORT __declspec(dllimport)
#endif
#else
#define CHROMALIFE_VISIBLE __attribute__((visibility("default")))
#define CHROMALIFE_EXPORT CHROMALIFE_VISIBLE
#endif
