// What a proof assumed: the one value that the prover hands the generator, and
// that the cache stores. The encoder records an assumption where it relies on
// it, and the generator has a check for each kind.

#ifndef LANEFOLD_GRAMMAR_IR_CONTRACT_H
#define LANEFOLD_GRAMMAR_IR_CONTRACT_H

#include "grammar/ir/IR.h"

#include <set>

namespace lanefold {

/// Values for some of a rule's type variables.
struct Typing {
  /// Open where unset. An integer stands for any lane of its width.
  std::vector<std::optional<Scalar>> Elements;
  /// Open where 0.
  std::vector<unsigned> Lengths;

  /// What the rule itself says.
  static Typing of(const Body &Typed);
  bool operator==(const Typing &) const = default;
};

struct Assumption {
  enum Form : uint8_t {
    /// Subject has its operation's types, and its mask is within the bound.
    Recognized,
    /// Subject is an integer constant below 2^IndexBits.
    ConstantIndex,
    /// The proof picked a nondeterministic value in or below Subject, so only
    /// the pattern may see Subject.
    Unshared,
    /// The result keeps Subject, so it must not have a flag or an attribute
    /// that its definition leaves out.
    AsDefined,
    /// Denormals are not flushed.
    IEEE,
    /// Subject loads or stores, and would do the same at the root: there is one
    /// state of memory.
    Unclobbered,
  };

  Form Kind;
  /// A term of the pattern, by its Id.
  unsigned Subject = 0;

  auto operator<=>(const Assumption &) const = default;
};

struct ProofContract {
  /// The types that are proved. There is at least one case, and every case
  /// settles the same variables.
  std::vector<Typing> Cases;
  std::set<Assumption> Assumptions;

  /// What it leaves out, such as "lanes of a with 8, 16 bits"; or empty.
  std::string limits(const Transform &Proved) const;
};

} // namespace lanefold

#endif
