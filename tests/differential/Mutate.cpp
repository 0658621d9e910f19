// `lanefold-differential mutate`: changes rules one step at a time, and fails
// if the prover accepts a mutant that execution shows to be wrong.

#include "cli/Pipeline.h"
#include "tests/differential/Setting.h"
#include "verify/Prove.h"
#include "verify/exec/Compare.h"
#include "verify/exec/Sample.h"
#include "verify/exec/TestCase.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

Status mutate();
Command Mutate("mutate", "Hold the prover against execution on mutant rules",
               mutate);
InputOptions Given(Mutate);
Setting<unsigned> Seed(Mutate, "seed", 1, "Picks the instances"),
    Every(Mutate, "every", 1, "Try one mutant in so many");

enum Mutation : uint8_t { DropGuard, ShiftIndex, SwapOperands, AddFlag };
constexpr const char *MutationNames[] = {"drop a guard", "shift an index",
                                         "swap operands", "add a flag"};

/// Makes each mutant in place, shows it to Visit, and undoes it.
class Mutator {
public:
  using Visitor = function_ref<void(Mutation, StringRef Where)>;

  Mutator(Rule &Changed, Random &Rng, Visitor Visit)
      : Changed(Changed), Rng(Rng), Visit(Visit) {}

  void run() {
    for (Step &Line : Changed.Steps)
      if (Line.Written)
        dropConditions(Line.Value);
    for (const std::unique_ptr<Expr> &Owned : Changed.Exprs)
      if (Expr &Part = *Owned;
          Part.Kind == Expr::Less || Part.Kind == Expr::LessEqual)
        with(Part.Kind, Part.Kind == Expr::Less ? Expr::LessEqual : Expr::Less,
             ShiftIndex, Part.Where);
    forEachTerm(*Changed.Result, [&](const Term &Part) {
      if (Part.Kind == Term::Apply && !Part.InPattern)
        mutateNew(*Changed.Terms[Part.Id]);
    });
  }

private:
  template <typename Field>
  void with(Field &Place, const std::type_identity_t<Field> &Value,
            Mutation Kind, StringRef Where) {
    SaveAndRestore Mutated(Place, Value);
    Visit(Kind, Where);
  }

  const Expr &number(Expr::Form Kind, ArrayRef<const Expr *> Operands) {
    return Changed.newExpr(Kind, Sort::Integer, Operands[0]->Where, Operands);
  }

  const Expr &plusOne(const Expr &Number) {
    return number(Expr::Add, {&Number, &Changed.integer(1, Number.Where)});
  }

  void dropConditions(const Expr *&Condition) {
    if (Condition->Kind == Expr::And) {
      for (const Expr *&Side : const_cast<Expr *>(Condition)->Operands)
        dropConditions(Side);
      return;
    }
    Expr &True =
        Changed.newExpr(Expr::Literal, Sort::Boolean, Condition->Where);
    True.Number = 1;
    with(Condition, &True, DropGuard, Condition->Where);
  }

  /// Entry i becomes entry i + 1, and then one more than itself.
  void shiftMask(const Expr *&Mask) {
    Expr &Position =
        Changed.newExpr(Expr::Variable, Sort::Integer, Mask->Where);
    Position.Number = Changed.LoopVariables++;
    const Expr &Count = Changed.count(*Mask);
    for (const Expr *Entry :
         {&number(Expr::At,
                  {Mask, &number(Expr::Modulo, {&plusOne(Position), &Count})}),
          &plusOne(number(Expr::At, {Mask, &Position}))}) {
      Expr &Shifted = Changed.newExpr(Expr::Map, Sort::IntegerList, Mask->Where,
                                      {&Count, Entry});
      Shifted.Number = Position.Number;
      with(Mask, &Shifted, ShiftIndex, Mask->Where);
    }
  }

  void shiftIndex(const Term *&Index) {
    const Expr *Old = Index->Value;
    if (Index->Kind == Term::ConstantIndex) {
      Expr &Read = Changed.newExpr(Expr::Index, Sort::Integer, Index->Where);
      Read.Subject = Index;
      Old = &Read;
    }
    Term &Shifted =
        Changed.newTerm(Term::ComputedIndex, Index->Ty, Index->Where);
    Shifted.Value = &plusOne(*Old);
    with(Index, &Shifted, ShiftIndex, Index->Where);
    Changed.Terms.pop_back();
  }

  void mutateNew(Term &Applied) {
    if (Applied.Mask)
      shiftMask(Applied.Mask);
    for (auto [Position, Operand] : enumerate(Applied.Operands)) {
      if (Operand->Kind == Term::ConstantIndex ||
          Operand->Kind == Term::ComputedIndex)
        shiftIndex(Operand);
      for (size_t Other = 0; Other < Position && !Applied.Op->Commutative;
           ++Other) {
        auto Swapped = Applied.Operands;
        std::swap(Swapped[Other], Swapped[Position]);
        if (Swapped[Other]->Ty == Swapped[Position]->Ty &&
            Swapped != Applied.Operands)
          with(Applied.Operands, Swapped, SwapOperands, Applied.Where);
      }
    }
    SmallVector<unsigned> Missing;
    for (unsigned Flag = 1; Flag <= Applied.Op->Flags; Flag <<= 1)
      if (Flag & Applied.Op->Flags & ~Applied.Flags & ~LooseFlags)
        Missing.push_back(Flag);
    if (!Missing.empty())
      with(Applied.Flags, Applied.Flags | Rng.among(Missing), AddFlag,
           Applied.Where);
  }

  Rule &Changed;
  Random &Rng;
  Visitor Visit;
};

struct Statistics {
  unsigned Mutants = 0, Proved = 0, Refuted = 0, Undecided = 0, RunsWrong = 0,
           Unsound = 0;
};

/// The first instance in Cases that execution shows to be wrong, or nothing.
std::string runsWrong(const Rule &Mutant, ArrayRef<Typing> Cases, Oracle &Judge,
                      Random &Rng) {
  constexpr unsigned Instances = 16, Rounds = 12, MostMisses = 3;
  LLVMContext Context;
  for (unsigned Count = 0, Misses = 0; Count < Instances && Misses < MostMisses;
       ++Count) {
    std::unique_ptr<ConcretePair> Pair = sample(Mutant, Cases, Rng);
    Misses += !Pair;
    if (!Pair)
      continue;
    TestCase Case(Mutant, *Pair, Context, Rng);
    Function *Before = Case.pattern();
    if (!Before)
      continue;
    Function &After = Case.result();
    Comparison Found = Judge.compare(*Before, After, Rng, Rounds);
    // A guard may be there to keep a right rule from types that LLVM fails on.
    if (Found.Outcome != Comparison::Agrees &&
        Found.Outcome != Comparison::BackendFails)
      return "  " + Found.Problem + "\n" + Found.Details +
             moduleText({Before, &After});
  }
  return "";
}

void print(ArrayRef<Statistics> Counts) {
  outs() << "mutation        mutants proved refuted undecided ran-wrong "
            "ran-wrong-and-proved\n";
  for (auto [Name, Row] : zip(MutationNames, Counts))
    outs() << format("%-15s %7u %6u %7u %9u %9u %20u\n", Name, Row.Mutants,
                     Row.Proved, Row.Refuted, Row.Undecided, Row.RunsWrong,
                     Row.Unsound);
}

Status mutate() {
  Inputs Loaded(Given);
  if (Loaded.reportRulesOnly() != Success)
    return BadInput;
  Oracle Judge(Loaded.Rules);
  Statistics Counts[std::size(MutationNames)];
  unsigned Seen = 0;
  Status Outcome = Success;
  for (const RuleDeclaration &Declared : Loaded.Rules.rules()) {
    Random Rng(Seed, Declared.Tree->Text);
    Rule &Mutant = *Declared.Instances[Rng.below(Declared.Instances.size())];
    Mutator(Mutant, Rng, [&](Mutation Kind, StringRef Where) {
      if (Seen++ % std::max<unsigned>(Every, 1))
        return;
      Verdict Found = prove(Mutant, {std::chrono::seconds(10)});
      bool Proved = Found.Kind == Verdict::Proved;
      std::string Failure = runsWrong(Mutant,
                                      Proved ? Found.Assumed.Cases
                                             : std::vector{Typing::of(Mutant)},
                                      Judge, Rng);
      Statistics &Row = Counts[Kind];
      ++Row.Mutants;
      ++(Proved                             ? Row.Proved
         : Found.Kind == Verdict::Undecided ? Row.Undecided
                                            : Row.Refuted);
      Row.RunsWrong += !Failure.empty();
      if (!Proved || Failure.empty())
        return;
      ++Row.Unsound;
      Outcome = Wrong;
      Loaded.Errors.print(errs(), {Diagnostic::Error, Where,
                                   "a wrong mutant of " + Mutant.title() +
                                       " is proved: " + MutationNames[Kind],
                                   Failure});
    }).run();
  }
  print(Counts);
  return Outcome;
}

} // namespace
} // namespace lanefold
