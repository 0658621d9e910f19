// Small changes that make a wrong rule right.

#ifndef LANEFOLD_VERIFY_GENERALIZE_MEND_H
#define LANEFOLD_VERIFY_GENERALIZE_MEND_H

#include "verify/generalize/Draft.h"

namespace lanefold {

struct Offer {
  /// Such as "drop 'nsw'".
  std::string Action;
  /// In the order of the text.
  std::vector<TextChange> Edits;
  /// The condition, if the edit adds it as the rule's last `if` line.
  std::string Guard;
};

/// With each offer, the rule is proved and applies. Wrong is an instance of one
/// of Rules, and Found its verdict.
std::vector<Offer> mend(const Rule &Wrong, const Verdict &Found, Program &Rules,
                        TimeBudget Until);

} // namespace lanefold

#endif
