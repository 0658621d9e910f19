// Runs a rule on one match, with random inputs. That takes microseconds, so it
// sorts candidates before the prover sees any. It proves nothing.

#ifndef LANEFOLD_VERIFY_GENERALIZE_TRIAL_H
#define LANEFOLD_VERIFY_GENERALIZE_TRIAL_H

#include "verify/exec/Random.h"
#include "verify/generalize/Match.h"

#include <functional>

namespace lanefold {

struct Outcome {
  enum Form : uint8_t {
    /// The types or the guards keep the rule from applying.
    Rejected,
    Right,
    /// No pick was found by which the pattern gives the result, but one may be.
    Unsure,
    Wrong
  };

  Form Kind = Rejected;
  /// Live lanes are those in which the pattern was not always poison.
  unsigned Lanes = 0, WrongLanes = 0, LiveLanes = 0;
  /// The step at which a subscript or a divisor was out of range.
  std::optional<size_t> UnsafeStep;
  /// What one wrong lane depends on.
  llvm::SmallVector<Cell, 4> Blamed;
};

class Trial {
public:
  /// Enough rounds to meet each style of input twice.
  static constexpr unsigned Thorough = 12;

  Trial(const Rule &Tried, Random &Rng);

  Outcome run(Match &Given, unsigned Rounds = Thorough);
  /// Whether the types of Given are those of valid IR that the pattern matches.
  bool fits(Match &Given);
  /// One more than the largest entry. It is of the match last given.
  int64_t maskBound(unsigned Mask);
  /// Of the match last run.
  unsigned lengthOf(const Term &Part) const { return Lengths[Part.Ty.Shape]; }
  /// Changes masks, constants and facts to get past the guards, with some luck.
  void satisfy(Match &Given);

  /// If set, these may give a lane, a mask entry or an index of a term of the
  /// result, and a length or a width, in place of what the rule computes.
  std::function<std::optional<Datum>(const Term &, const Match &, unsigned)>
      OverrideLane;
  std::function<std::optional<Datum>(const Step &, const Match &)> OverrideType;
  /// The lanes computed so far, as a measure of time that is the same anywhere.
  uint64_t Work = 0;

private:
  /// Applied is null in the rule itself.
  struct Frame {
    const Term *Applied = nullptr;
    llvm::SmallVector<int64_t, 4> Loops;
    struct Read {
      unsigned Operand;
      int64_t Lane;
      LaneValue Got;
    };
    llvm::SmallVector<Read, 4> Reads;
    std::optional<llvm::APInt> Choice;
  };
  struct Slot {
    /// The round in which Lane was computed.
    uint64_t Round = 0;
    LaneValue Lane;
  };
  struct TermState {
    std::vector<Slot> Computed, Inputs;
    std::vector<LaneValue> Constant;
    std::vector<int64_t> Mask;
    unsigned Flags = 0;
  };
  struct ByteRange {
    int64_t First, Size;

    int64_t end() const { return First + Size; }
    bool contains(int64_t Address) const {
      return First <= Address && Address < end();
    }
  };
  /// The first ways in which the pattern picks. Later ones are random.
  enum Picking : uint8_t { InOrder, Zeros, Ones, Last };
  enum class Style : uint8_t {
    Plain,
    Palette,
    Flagged,
    Poison,
    FlaggedPalette,
    Undef
  };

  Frame ruleFrame() const;
  static Frame definitionFrame(const Term &Applied, int64_t Lane);
  unsigned length(unsigned Shape, const Frame &In) const;
  Scalar element(const Expr &Part, const Frame &In) const;
  LaneValue evaluate(const Expr &Part, Frame &In);
  int64_t number(const Expr &Part, Frame &In);
  int64_t count(const Expr &List, Frame &In);
  LaneValue entry(const Expr &List, int64_t Position, Frame &In);
  LaneValue subscript(const Expr &Part, Frame &In);
  LaneValue arithmetic(const Expr &Part, Frame &In);
  LaneValue call(const Expr &Part, Frame &In);
  LaneValue loop(const Expr &Part, Frame &In);
  LaneValue measured(const Expr &Knows) const;
  LaneValue read(unsigned Operand, int64_t Lane, Frame &In);
  void enforce(const Expr &Test, Frame &In);

  llvm::APInt addressOf(const Term &Input, unsigned Position) const;
  /// Of the lane that In is of; nothing if its address is poison.
  std::optional<ByteRange> accessed(Frame &In);
  bool faults(Frame &In);
  /// After is the store that has been done, or null.
  LaneValue byteAt(int64_t Address, const Term *After);
  LaneValue laneInMemory(Frame &In, const Term *After);
  /// A lane of Root, or what Root leaves where the pattern stores that lane.
  LaneValue observed(const Term &Root, int64_t Position);
  LaneValue memory(const Expr &Part, Frame &In);

  bool meetsRequirements(const Term &Applied);
  bool passes(const Step &Done);
  bool prepare(Outcome &Found);
  void prepareTerm(const Term &Part);
  llvm::APInt keepingFacts(const MatchedTerm &Input, const llvm::APInt &Bits);
  void startRound(Style Next);
  llvm::APInt likelyLane(Scalar Ty, unsigned Position);
  LaneValue input(const Term &Part, unsigned Position);
  llvm::APInt open(Scalar Ty);
  LaneValue lane(const Term &Part, int64_t Position);
  LaneValue bitcast(const Term &Applied, int64_t Position);
  /// Whether the pattern does with these picks, or without any the result.
  bool traps(std::optional<Picking> Picks);
  Outcome::Form compare(int64_t Position, bool &Live);

  const Rule &Tried;
  Random &Rng;
  Match *Current = nullptr;
  std::vector<unsigned> Lengths;
  std::vector<std::optional<Scalar>> Elements;
  std::vector<TermState> States;
  /// The terms that the result is made of, operands first.
  std::vector<const Term *> ResultTerms;
  /// A subscript or a divisor of the rule's own was out of range.
  bool Unsafe = false;
  /// Something was met that cannot be run.
  bool Unknown = false;
  llvm::SmallVector<Cell> Touched;

  uint64_t Round = 0;
  Style Inputs = Style::Plain;
  llvm::SmallVector<llvm::APInt> Palette;
  /// What the pattern has accessed in this round, and whether it wrote there.
  llvm::SmallVector<std::pair<ByteRange, bool>> Accessed;
  /// How the pattern is picking, or unset while the result is being run.
  std::optional<unsigned> Attempt;
  /// What the result took at its openings, and then its lane.
  llvm::SmallVector<llvm::APInt> Taken;
  unsigned Opened = 0, Picked = 0;
  /// The slots that the current attempt has filled.
  llvm::SmallVector<Slot *> Trail;
};

} // namespace lanefold

#endif
