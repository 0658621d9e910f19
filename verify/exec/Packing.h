// Values cross to compiled code in memory, each lane as an integer of a size
// that memory has. That leaves the calling convention out of the test.

#ifndef LANEFOLD_VERIFY_EXEC_PACKING_H
#define LANEFOLD_VERIFY_EXEC_PACKING_H

#include "verify/exec/Lanes.h"

namespace lanefold {

/// Replaces F with `void Name(ptr Arguments, ptr Result)`.
llvm::Function &passInMemory(llvm::Function &F, const llvm::Twine &Name,
                             unsigned VScale = 1);

std::vector<uint8_t> packed(llvm::ArrayRef<ValueSets> Arguments);
size_t packedSize(llvm::Type *Whole, unsigned VScale = 1);
/// Addresses count from Origin, if there is one.
Lanes unpacked(llvm::ArrayRef<uint8_t> Bytes, llvm::Type *Whole,
               unsigned VScale = 1, uintptr_t Origin = 0);

} // namespace lanefold

#endif
