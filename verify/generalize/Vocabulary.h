// All the short expressions that a rule's names allow, shortest first.

#ifndef LANEFOLD_VERIFY_GENERALIZE_VOCABULARY_H
#define LANEFOLD_VERIFY_GENERALIZE_VOCABULARY_H

#include "verify/generalize/Formula.h"

#include "llvm/ADT/SetVector.h"

namespace lanefold {

class Vocabulary : public Formulas {
public:
  /// Instances have one pattern but for its operations. Only the `let` lines
  /// among the first StepsBefore are in scope. Seeds are matches on which the
  /// rule is right. Of formulas that agree on those and on Probes, only the
  /// shortest is kept.
  Vocabulary(llvm::ArrayRef<const Rule *> Instances, size_t StepsBefore,
             llvm::ArrayRef<Match> Seeds, llvm::ArrayRef<Match> Probes);

  /// Null if nothing in the pattern that has it has a name.
  const Formula *length(unsigned Shape) const { return Lengths.lookup(Shape); }
  /// The term that stands for all with that element type, or -1.
  int like(unsigned Element) const { return Likes.lookup_or(Element, -1); }
  bool isInteger(const Formula &Lane) const;
  bool isBoolean(const Formula &Lane) const;
  /// Numbers and lanes.
  std::vector<const Formula *> Values;
  /// What loops can run over.
  std::vector<const Formula *> Domains;
  /// The conditions by which the pattern's operations tell lanes apart.
  llvm::SetVector<const Formula *> Cases;
  /// Conditions that are not comparisons: facts, demand and the byte order.
  std::vector<const Formula *> Tests;

private:
  void nameTypes();
  void nameParameters();
  void nameLets(size_t StepsBefore);
  void nameIdentity(llvm::ArrayRef<const Rule *> Instances);
  void nameFacts();
  const Formula *ratio(const Term &Wide, const Term &Narrow);
  void follow(const Term &Part, const Formula *Position);
  void followDefinition(const Expr &Part, const Term &Applied,
                        const Formula *Position);
  const Formula *translate(const Expr &Part, const Term &Applied,
                           const Formula *Position);

  const Rule &Named;
  llvm::ArrayRef<Match> Seeds;
  llvm::DenseMap<unsigned, const Formula *> Lengths, Widths, Indices;
  llvm::DenseMap<unsigned, const Symbol *> Masks, Constants;
  llvm::DenseMap<unsigned, int> Likes;
  /// What larger formulas are made of.
  llvm::SetVector<const Formula *> Leaves;
  std::vector<const Symbol *> Lists, Finders;
  const Symbol *Demand = nullptr;
  llvm::DenseSet<std::pair<const Term *, const Formula *>> Followed;

  friend class Enumeration;
};

/// Fills in the Values of Words.
void enumerateValues(Vocabulary &Words, llvm::ArrayRef<Match> Seeds,
                     llvm::ArrayRef<Match> Probes);

} // namespace lanefold

#endif
