#include "verify/smt/Heap.h"

#if __has_include(<malloc.h>) && defined(__linux__)
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MemAlloc.h"

#include <malloc.h>
#include <sys/mman.h>
#endif

namespace lanefold {

void prepareHeap() {
#if defined(M_MMAP_THRESHOLD) && defined(MADV_HUGEPAGE)
  constexpr size_t Reserved = 28 << 20, Page = 4096;
  mallopt(M_MMAP_THRESHOLD, Reserved + Page);
  mallopt(M_TRIM_THRESHOLD, 8 * Reserved);
  auto *Block = static_cast<char *>(llvm::safe_malloc(Reserved));
  madvise(Block + llvm::offsetToAlignedAddr(Block, llvm::Align(Page)),
          Reserved - Page, MADV_HUGEPAGE);
  free(Block);
#endif
}

} // namespace lanefold
