// Each Z3 context starts by clearing 16 MB of tables. Faulting those in a page
// at a time takes longer than most proofs.

#ifndef LANEFOLD_VERIFY_SMT_HEAP_H
#define LANEFOLD_VERIFY_SMT_HEAP_H

namespace lanefold {

/// Has this thread's heap keep that much memory, in huge pages.
void prepareHeap();

} // namespace lanefold

#endif
