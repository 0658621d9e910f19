// One rule in Z3, a lane at a time.
//
// A vector is a function from a lane number to its bits and whether it is
// poison. Three things are open even once the inputs are fixed: what a read of
// an undef input sees, what an undef lane of a constant reads as, and an
// operation's `choice`. In the result they may be anything. In the pattern the
// proof may pick them, and a Picker is asked.

#ifndef LANEFOLD_VERIFY_ENCODE_ENCODER_H
#define LANEFOLD_VERIFY_ENCODE_ENCODER_H

#include "verify/smt/Elements.h"
#include "verify/smt/FoldLaws.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace lanefold {

/// A lane, a number or a condition.
struct Value {
  Smt Bits, Poison;
  /// Whether it is a copy of an undef lane.
  Smt Undef;
  /// For a constant index, the number that it is.
  Smt Number;
};

/// One evaluation of a lane, needed only When its parent's definition reads it.
struct LaneRead {
  const LaneRead *Parent;
  Smt When;
  /// The bits of the operand lanes read, and of the lane itself.
  llvm::SmallVector<Smt, 3> Operands;
  Smt Bits;

  Smt live() const { return Parent ? Parent->live() && When : When; }
};

/// One of the three open things, as met while evaluating a lane.
struct Nondet {
  enum Form : uint8_t { InputUse, ConstantLane, Choice };

  Form Kind;
  const Term *Source;
  unsigned Element;
  /// Nondets with one Site, one Use and equal Keys are the same opening.
  unsigned Site;
  /// The lanes that copied it on the way to the root, and last its own.
  llvm::SmallVector<Smt, 2> Keys;
  /// The lane of Source.
  Smt Lane;
  /// Whether it is open at all, and one value that it can take.
  Smt IsOpen, Default;

  /// Which use of the root it is in; 0 if it is Frozen.
  unsigned Use = 0;
  /// Below a freeze, so the same for every use of the root.
  bool Frozen = false;
  /// Its key has the root's lane, so that no other lane shares it.
  bool Private = false;
  /// It stands for the openings of all the lanes that a quantifier reads.
  bool AtAnyLane = false;
  const LaneRead *At = nullptr;
  Smt Taken;
};

using Picker = llvm::function_ref<Smt(const Nondet &)>;

struct Evaluation {
  Value Lane;
  llvm::SmallVector<Nondet, 4> Nondets;
};

/// What an input's lane can be besides one value or poison.
enum class Undefs : uint8_t {
  None,
  /// Any value at each read, as for a function's argument.
  Whole,
  /// One of some values at each read, as for a rule's operand.
  Partial
};

/// That element Wide has Parts times the bits of element Narrow.
struct Ratio {
  unsigned Wide, Narrow;
  Smt Parts;
  /// Set if it follows from two others, which meet in this element.
  std::optional<unsigned> Through;
};

struct Encoding {
  Typing Types;
  Elements::Precision Level = Elements::Exact;
  /// If not 0, no vector is longer, and loops are unrolled.
  unsigned Bound = 0;
  Undefs Inputs = Undefs::Partial;
  /// Whether `tolerated` is read in the pattern's favour, as a refutation must.
  bool Refuting = false;
  /// Whether only numbered lanes are read, so that openings can be counted.
  bool LaneByLane = false;
  /// If set, it has the only masks and indices that the guards allow.
  std::optional<Model> Pinned;
  /// Those that hold wherever the rule applies.
  llvm::SmallVector<Ratio, 0> Ratios;
};

class ExecutionEncoder;

class Encoder {
public:
  /// What a read of undef sees: anything, its one default value, or the
  /// complement of that.
  enum class Reading : uint8_t { Open, Settled, Flipped };

  /// Where lanes are read from: a path down from a root, as if terms were
  /// trees.
  struct Place {
    unsigned Path = 0;
    bool Picks = false, Frozen = false;
    Reading Reads = Reading::Open;
    /// The lanes above that copy this one, each of which reads undef anew.
    llvm::SmallVector<Smt, 2> Copies;
    /// The lanes that bitcasts cut from this one, if it is only moved till
    /// then.
    llvm::SmallVector<Smt, 1> Pieces;
    LaneRead *At = nullptr;
  };

  /// What the names in an expression mean. Applied is null in the rule itself.
  struct Frame {
    const Term *Applied = nullptr;
    /// The term and the lane of it that are being computed.
    const Term *Owner = nullptr;
    Smt Lane;
    Place From;
    llvm::SmallVector<Smt, 4> Loops;
    struct Read {
      unsigned Operand;
      Smt Lane;
      Value Got;
      LaneRead *At;
    };
    llvm::SmallVector<Read, 3> Reads;
    Smt Choice;
    /// Whether `condition ? choice : exact` is read as `exact`.
    bool SkipsChoice = false;
  };

  Encoder(Solver &Z, const Transform &Encoded, Encoding How);

  Solver &solver() const { return Z; }
  const Transform &rule() const { return Encoded; }
  const Encoding &encoding() const { return How; }
  Elements &elements() { return Lanes; }
  /// Only for a pair with a Run.
  ExecutionEncoder &execution() { return *Executed; }
  /// What the formulas built so far take for granted of the matched IR.
  const std::set<Assumption> &assumptions() const { return Assumptions; }

  Smt length(unsigned Shape) const { return Lengths[Shape]; }
  Smt demanded(Smt Lane) const;
  Smt littleEndian() const;
  Smt flag(const Term &Applied, unsigned Flag) const;
  Smt index(const Term &Constant) const;
  /// A lane of an Input or Constant, with zero bits where a constant has none.
  Value stored(const Term &Leaf, Smt Lane);

  /// As the matcher sees it, of any term that is not an Input or an Apply.
  Value constantLane(const Term &Part, Smt Lane);
  /// A condition, or for a measure a lane or a number.
  Smt fact(const Expr &Knows);
  Smt keepingFacts(const Term &Leaf, Smt Bits);
  /// The unknown that stands for an opening.
  Smt anything(const Nondet &Unfixed);
  /// While a Picker is asked for a choice: one that gives the exact result, or
  /// passes an operand's NaN on.
  Smt plainChoice(unsigned Element);

  /// That lengths and widths are positive.
  Smt sized();
  /// That the pattern matched valid IR.
  Smt matched();
  Smt holds(const Step &Done);
  /// That the matcher gets as far as replacing the pattern.
  Smt applies();
  /// The same. From then on a mask that a guard spells out is read from that
  /// guard, so every formula must include this one.
  Smt appliesWithMasksSpelled();
  /// What every query must assume about the terms built so far.
  Smt axioms();

  /// A lane of one use of the result or of the pattern.
  Evaluation result(Smt Lane, unsigned Use);
  Evaluation pattern(Smt Lane, unsigned Use, Picker Pick);
  /// Whether some new operation traps, as Lane.Bits.
  Evaluation resultTraps();
  Smt patternTraps(Picker Pick);

  Frame ruleFrame() const;
  Frame definitionFrame(const Term &Applied, Smt Lane);
  Value evaluate(const Expr &Part, Frame &In);
  Value element(const Expr &List, Smt Position, Frame &In);
  Smt count(const Expr &List, Frame &In);
  Smt maskBound(const Term &Applied);
  unsigned shape(unsigned Variable, const Frame &In) const {
    return In.Applied ? In.Applied->Shapes[Variable] : Variable;
  }

  /// The operations of unknown meaning that were met.
  llvm::SmallVector<llvm::StringRef> Opaque;
  /// Whether `tolerated` was met.
  bool Tolerated = false;
  /// Every unknown lane, if it goes LaneByLane.
  llvm::SmallVector<Smt> Unknowns;
  /// The reductions of unknown length.
  std::vector<OpenFold> OpenFolds;

private:
  friend class ExecutionEncoder;

  friend class MemoryEncoder;

  /// What becomes of a lane that a definition reads.
  enum class Access : uint8_t {
    Computes,
    /// It becomes the same lane of the result, or a part of a bitcast's.
    Passes,
    /// It becomes another lane, and maybe several.
    Copies
  };

  unsigned elementOf(const Expr &Part, const Frame &In) const {
    return In.Applied ? In.Applied->Elements[Part.Element] : Part.Element;
  }
  bool mayFlush() const { return How.Level <= Elements::AnyEnvironment; }
  bool isPair() const { return Encoded.IsPair; }
  Value defined(Smt Bits) const { return {Bits, False, False, {}}; }
  Smt unknown(const llvm::Twine &Name, SmtSort Sort, llvm::ArrayRef<Smt> Keys);
  Smt breaksFacts(const Term &Leaf, Smt Bits);
  Smt factWitness(const Term &Leaf);
  Smt hasNoValue(const Term &Leaf, Smt MayBePoison);
  Smt matcherCall(const Expr &Node, Smt Exact);
  void spendStep();
  void assumeUnshared(const Term &Picked);
  unsigned path(unsigned Parent, unsigned Step);
  unsigned pathTo(const Term &Wanted, const Term &From, unsigned Path);
  Smt requirements(const Term &Applied);
  Value fold(const Expr &Node, Frame &In, Smt Count,
             llvm::function_ref<Value(Smt)> Part);
  Value foldAnyLength(const Expr &Node, Smt Count,
                      llvm::function_ref<Value(Smt)> Part);
  Smt unknownFunction(const Expr &Node, const Frame &In,
                      llvm::ArrayRef<Smt> Operands);
  Smt maskEntry(int64_t Mask, Smt Position);
  Smt spelledEntry(int64_t Mask, Smt Position);
  Smt forEveryLane(Smt Count, llvm::function_ref<Smt(Smt)> Test);
  unsigned unrolled(Smt Count);
  Evaluation root(const Term &Root, Smt Lane, unsigned Use, Picker Pick);
  Smt traps(bool OfPattern);

  Value lane(const Term &Part, Smt Lane, Place From);
  Value leaf(const Term &Part, Smt Lane, Place From);
  Value applied(const Term &Part, Smt Lane, Place From);
  Value bitcast(Frame &In, Smt Lane, Smt When);
  const Ratio *ratioOf(unsigned A, unsigned B) const;
  Value pieceOfWider(const Ratio &Cut, unsigned To, Smt Lane,
                     llvm::function_ref<Value(Smt)> Wider);
  Value rowOfLanes(unsigned From, unsigned To, Smt Lane, Frame &In, Smt When);
  Value bitcastAtAnyWidth(Frame &In, Smt Lane, Smt When);
  Value atAnyLane(Smt Position, llvm::function_ref<Value(Smt)> Part);
  Smt open(Nondet Unfixed, Place From);
  Smt pick(const Nondet &Unfixed);
  Value undefLane(const Term &Source, Smt Key, Smt Lane, Value Stored,
                  Place From);
  Value copiedLane(const Term &Source, Smt SourceLane, Value Stored,
                   const Frame &In, Smt When, Access Kind);
  Value read(unsigned Operand, Smt Lane, Frame &In, Smt When, Access Kind);

  /// When is the condition under which Part is reached; Copy says that its
  /// value becomes the lane being computed.
  Value evaluate(const Expr &Part, Frame &In, Smt When, bool Copy);
  Value element(const Expr &List, Smt Position, Frame &In, Smt When, bool Copy);
  Value arithmetic(const Expr &Part, Frame &In, Smt When);
  Value call(const Expr &Part, Frame &In, Smt When);
  Value loop(const Expr &Part, Frame &In, Smt When);
  Smt find(const Expr &Part, Frame &In, Smt Count,
           llvm::function_ref<Smt(Smt)> Test);

  Solver &Z;
  const Transform &Encoded;
  Encoding How;
  Elements Lanes;
  Smt True, False;
  llvm::SmallVector<Smt> Lengths, Axioms;
  std::vector<std::pair<Primitive, Laws::Reduction>> Reductions;
  /// Whether the pattern picks for any lane at once, and then whether a copy of
  /// its row comes on top, and the site in the result that it imitates, or 0.
  struct Picking {
    bool AtAnyLane, MovesRow;
    unsigned Imitated;
  };
  /// By site, for traps and for lanes.
  llvm::DenseMap<std::pair<unsigned, unsigned>, Picking> Pickings;
  /// By an input or a constant, and a number of keys: where the result reads
  /// it.
  llvm::DenseMap<std::pair<const Term *, size_t>, unsigned> ResultReads;
  /// An `all` over a mask, and what it says that each entry is.
  struct SpelledMask {
    const Expr *Loop, *Value;
  };
  llvm::SmallDenseMap<int64_t, SpelledMask> SpelledMasks;
  bool ReadsAnyLane = false;
  /// How many lanes the row has that is being read, if they line up.
  Smt RowParts;
  /// The operation whose choice is being picked.
  Frame *Choosing = nullptr;
  std::set<Assumption> Assumptions;
  llvm::SmallVector<const Expr *> Asked;
  /// The result's terms. Those that were matched keep the choices they made.
  llvm::DenseSet<const Term *> ResultTerms;
  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> Paths;
  /// The lanes that have no opening below them, by term and lane.
  llvm::DenseMap<std::tuple<unsigned, unsigned, Reading>, Value> Closed;
  std::shared_ptr<ExecutionEncoder> Executed;
  llvm::DenseSet<unsigned> Listed;
  std::deque<LaneRead> Visits;
  /// The variables of the quantifiers being built.
  llvm::SmallVector<Smt> Quantified;
  unsigned Work = 0, Steps = 0, Opened = 0;

  /// The root lane being evaluated.
  struct {
    Smt Lane;
    unsigned Use = 0;
    Picker Pick;
    llvm::SmallVector<Nondet, 4> Nondets;
  } Current;
};

/// The arms of a condition, lane and poison alike.
Value ite(Smt Condition, const Value &Then, const Value &Else);

/// Whether any operation in the pattern is a freeze.
bool freezes(const Transform &In);

} // namespace lanefold

#endif
