// An outline as the text of a rule, with its types, masks and constants open.

#ifndef LANEFOLD_VERIFY_GENERALIZE_SKETCH_H
#define LANEFOLD_VERIFY_GENERALIZE_SKETCH_H

#include "verify/generalize/Holes.h"
#include "verify/generalize/Outline.h"

#include "llvm/ADT/IntEqClasses.h"

namespace lanefold {

/// What stays as it is in the example.
struct Pins {
  bool Constants = false, Masks = false, Widths = false, Lengths = false;
};

/// What differs between the drafts of one sketch.
struct Wording {
  std::vector<std::string> Guards;
  /// For each hole. If there are none, the holes are blank and all has a name.
  std::optional<std::vector<std::string>> Fillings;
  /// What stands in place of a constant of the pattern.
  llvm::DenseMap<const Term *, std::string> Operands;
  /// What stands in brackets, in place of the example's flags.
  llvm::DenseMap<const Term *, std::string> Flags;
  /// The terms that have the example's length, or its element type.
  llvm::SmallVector<const Term *, 2> FixedLengths, FixedElements;
  /// An operation, and the set that takes its place.
  const Operation *Replaced = nullptr;
  std::string Set;
};

class Sketch {
public:
  Sketch(const Outline &Shape, Pins Fixed, DraftScope Scope);

  std::string write(const Wording &With) const;
  /// The instance of Written that has the example's operations, or null.
  const Rule *instanceIn(const Draft &Written) const;
  /// Whether that instance can fire where the example's vectors are scalable.
  bool keepsScalable(const Rule &Instance, const ProofContract &Assumed) const;
  /// The example, as a match of that instance.
  Match example(const Rule &Instance) const;
  /// Tells the holes which terms of Open they are.
  void locateHoles(const Rule &Open);
  /// The text of each hole. It is poison where one of Samples would otherwise
  /// have a subscript out of range.
  std::vector<std::string>
  printHoles(Vocabulary &Words, llvm::ArrayRef<const Match *> Samples) const;
  /// The text of each hole in the example.
  std::vector<std::string> exampleHoles() const;

  llvm::StringRef nameOf(const Term &Part) const { return Names.at(&Part); }
  const Term *termNamed(llvm::StringRef Name) const;
  bool isIndex(const Term &Part) const { return Indices.contains(&Part); }

  const Outline Shape;
  const Outline::Terms Pattern, Result;
  std::vector<Hole> Holes;

private:
  class Writer;

  void joinTypes();
  void chooseNames(DraftScope Scope);
  void findHoles();
  unsigned shapeClass(const Term &Part) const { return Classes[2 * Part.Id]; }
  unsigned elementClass(const Term &Part) const {
    return Classes[2 * Part.Id + 1];
  }
  std::optional<size_t> holeAt(Hole::Form Kind, const Term &Part) const;
  /// A term of the pattern that has the length of Part, or null.
  const Term *sameLength(const Term &Part) const;
  std::string exampleText(const Term &Part, bool OfMask) const;

  const ConcretePair &Pair;
  Pins Fixed;
  llvm::DenseSet<const Term *> Indices, Overloaded;
  /// Of the shapes and the elements that the operations make equal.
  llvm::IntEqClasses Classes;
  /// The classes that an operation fixes.
  llvm::DenseSet<unsigned> Known;
  llvm::DenseMap<const Term *, std::string> Names, MaskNames;
};

} // namespace lanefold

#endif
