// Where lengths are fixed the pattern's picks can be searched for, and need not
// be guessed. Each round looks for an input that no pick so far can match, and
// then for picks that match it.

#ifndef LANEFOLD_VERIFY_ENCODE_SEARCH_H
#define LANEFOLD_VERIFY_ENCODE_SEARCH_H

#include "verify/encode/Encoder.h"

namespace lanefold {

class Search {
public:
  static constexpr unsigned SomeRounds = 24;

  Search(Solver &Z, const Transform &Claimed, Encoding How);

  /// An example is an input, which also satisfies Wish, that no picks match.
  Answer run(Smt Wish, Effort Budget, unsigned Rounds = SomeRounds);
  /// Rules out what a few more guesses match, which saves many rounds. False if
  /// they are no different.
  bool guessFurther();
  /// With no budget. After some rounds it leaves the quantifiers to Z3.
  Answer decide();
  /// It compares two uses of the result. That says nothing of a third if the
  /// pattern has a freeze, and the result's uses can differ.
  bool coversEveryUse();

  Encoder &encoder() { return Encoded; }
  Smt resultTraps() const { return Traps.Lane.Bits; }
  /// The lanes of the first use, then those of a second if there is one. The
  /// pattern's are those of its first guess.
  std::vector<Value> resultLanes() const;
  llvm::ArrayRef<Value> patternLanes() const { return FirstPattern; }
  /// What the result reads of this lane of an input, where it is undef.
  llvm::SmallVector<Smt> reads(const Term &Input, Smt Lane) const;

private:
  struct ResultLane {
    Smt Position;
    unsigned Use;
    Evaluation Result;
  };
  struct Variable {
    Smt Unknown;
    unsigned Element;
    /// Terms that it may equal, and terms that it may differ from by a
    /// constant.
    llvm::SmallVector<Smt> Candidates, Bases;
  };
  using InputLane = std::tuple<const Term *, unsigned, unsigned>;
  using Guesser = llvm::function_ref<Smt(const Nondet &, const ResultLane *)>;

  void addUse(unsigned Use);
  bool choosesThroughUndef();
  void remember(const Nondet &Unfixed, unsigned Use);
  Smt firstGuess(const Nondet &Unfixed, const ResultLane *At);
  Smt furtherGuess(const Nondet &Unfixed, const ResultLane *At, unsigned Way);
  llvm::SmallVector<Smt> candidates(const Nondet &Unfixed,
                                    const ResultLane *At);
  llvm::SmallVector<Smt> bases(const Nondet &Unfixed);
  Smt matches(Guesser Guess);
  Smt matchesWithVariables();
  Answer escape(const Model &Input, Effort Budget);
  Smt generalize(const Model &Input, const Model &Picks,
                 std::optional<unsigned> Base);

  Solver &Z;
  Encoder Encoded;
  Smt Fails, Open;
  /// Later ones would speak of the variables in Open, and so fix their values.
  Smt Axioms;
  Evaluation Traps;
  std::vector<ResultLane> Lanes;
  std::vector<Value> FirstPattern;
  std::vector<Variable> Variables;
  llvm::DenseMap<InputLane, llvm::SmallVector<const Nondet *, 2>> Reads;
  llvm::DenseMap<InputLane, unsigned> Turns;
  /// What the first guesses match.
  Smt FirstMatches;
  bool ComparesChoices = false;
};

} // namespace lanefold

#endif
