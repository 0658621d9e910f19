// LLVM's targets, for their costs and their data layouts.

#ifndef LANEFOLD_VERIFY_EXEC_TARGETS_H
#define LANEFOLD_VERIFY_EXEC_TARGETS_H

#include "grammar/ir/IR.h"

namespace llvm {
class Module;
class TargetMachine;
class Triple;
} // namespace llvm

namespace lanefold {

void initializeTargets();

/// "x86" for `llvm.x86.*`; empty for what every target has.
llvm::StringRef targetOf(const Binding &Spelling);

/// Null if LLVM has no such target.
const llvm::TargetMachine *machineFor(const llvm::Triple &Target);

/// An empty Architecture, or one that LLVM does not know, means no target.
void setTarget(llvm::Module &Of, llvm::StringRef Architecture);

} // namespace lanefold

#endif
