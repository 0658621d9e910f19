// LLVM's targets, for their costs and their data layouts.

#ifndef LANEFOLD_VERIFY_EXEC_TARGETS_H
#define LANEFOLD_VERIFY_EXEC_TARGETS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
class TargetMachine;
class Triple;
} // namespace llvm

namespace lanefold {

void initializeTargets();

/// "x86" for `llvm.x86.*`; empty for what every target has.
llvm::StringRef intrinsicPrefix(llvm::StringRef Callee);

/// This machine's architecture if it will do, and else the first that has
/// intrinsics with this Prefix, this byte order and all of Features. Empty if
/// there is none.
llvm::StringRef findArchitecture(llvm::StringRef Prefix, bool LittleEndian,
                                 llvm::ArrayRef<llvm::StringRef> Features);

/// Null if LLVM has no such target.
const llvm::TargetMachine *machineFor(const llvm::Triple &Target);

/// An empty Architecture, or one that LLVM does not know, means no target.
void setTarget(llvm::Module &Unit, llvm::StringRef Architecture);

} // namespace lanefold

#endif
