// What a generated pass plugin is made of, besides its rules.

#ifndef LANEFOLD_PLUGIN_H
#define LANEFOLD_PLUGIN_H

#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

#ifdef _WIN32
#define LANEFOLD_EXPORT __declspec(dllexport)
#else
#define LANEFOLD_EXPORT __attribute__((visibility("default")))
#endif

namespace lanefold {

struct RuleSet;

class Plugin {
public:
  /// Adds the option `-NAME-options` to those of the program.
  explicit Plugin(const RuleSet &Rules);

  template <const Plugin &Loaded> static llvm::PassPluginLibraryInfo info() {
    return {LLVM_PLUGIN_API_VERSION, Loaded.name(), "",
            [](llvm::PassBuilder &Builder) { Loaded.registerIn(Builder); }};
  }

private:
  const char *name() const;
  void registerIn(llvm::PassBuilder &Builder) const;

  const RuleSet &Rules;
};

} // namespace lanefold

#endif
