#include "verify/pair/ExecutionExample.h"

#include "verify/encode/ExecutionEncoder.h"
#include "verify/encode/Witness.h"
#include "verify/pair/Counterexample.h"
#include "verify/pair/WritePair.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

using Output = Execution::Output;

/// The lanes of an input as the functions get them.
SmallVector<Value> givenLanes(Encoder &Pair, const Term &Input) {
  const Term *Passed = &Input;
  for (const auto &[User, Meaning] : cast<ConcretePair>(Pair.rule()).Run->Nodes)
    if (Meaning.Kind == Node::FromCaller && User->Operands[0] == &Input)
      Passed = User;
  return map_to_vector(
      seq(Pair.length(Input.Ty.Shape).number().value_or(0)), [&](int64_t Lane) {
        return Pair.execution().shown(*Passed, Lane, TargetSide);
      });
}

class Printer {
public:
  Printer(Search &Done, const Model &Example)
      : Done(Done), Encoded(Done.encoder()), Executed(Encoded.execution()),
        Heap(Executed.objects()), Pair(cast<ConcretePair>(Encoded.rule())),
        Run(*Pair.Run), Example(Example) {}

  Verdict print() {
    Verdict Shown{.Kind = Verdict::Wrong};
    std::string Given = given(), Failure;
    if (Example.holds(Done.resultTraps()))
      std::tie(Shown.Reason, Failure) = trap();
    else
      std::tie(Shown.Reason, Failure) = difference();
    Shown.Counterexample =
        Given + memory() + path(SourceSide) + path(TargetSide) + Failure;
    return Shown;
  }

private:
  using ReasonAndDetail = std::pair<std::string, std::string>;

  APInt bits(Smt Term) const { return Example.evaluate(Term).bits(); }

  std::string objectName(const Pointer &At) {
    unsigned Number = bits(At.Object).getZExtValue();
    auto [Entry, IsNew] = Named.try_emplace(Number, "", At);
    std::string &Name = Entry->second.first;
    for (const KnownObject &Known : Run.Objects)
      if (Known.Number == Number && (Known.Bytes || Known.Name[0] == '@'))
        Name = Known.Name;
    if (Name.empty())
      Name = Number ? "object" + utostr(++Unnamed) : "null";
    return Name;
  }

  std::string pointerText(const Pointer &At) {
    APInt Offset = bits(Heap.offset(At));
    return objectName(At) + (Offset.isStrictlyPositive() ? "+" : "") +
           (Offset.isZero() ? "" : toString(Offset, 10, true));
  }

  std::string lane(const Value &Shown, const Term &Typed) {
    Scalar Type = Pair.Elements[Typed.Ty.Element].Known.value_or(Scalar{});
    if (Example.holds(Shown.Poison))
      return "poison";
    return Type.Kind == Scalar::Pointer
               ? pointerText(Executed.split(Shown.Bits, Typed))
               : laneText(bits(Shown.Bits), Type);
  }

  std::string byteText(Smt Bits, Smt Poison) const {
    return Example.holds(Poison) ? "poison"
                                 : utohexstr(bits(Bits).getZExtValue(), true,
                                             divideCeil(Bits.width(), 4));
  }

  std::string given() {
    SmallVector<std::string> Parts;
    if (Run.ScaleShape)
      Parts.push_back("vscale = " + Encoded.length(Run.ScaleShape).digits());
    for (const std::unique_ptr<Term> &Input : Pair.Terms) {
      if (Input->Kind != Term::Input || Input->Name.empty() || !isGiven(*Input))
        continue;
      std::string Lanes =
          join(map_to_vector(givenLanes(Encoded, *Input),
                             [&](const Value &Lane) {
                               return Example.holds(Lane.Undef && !Lane.Poison)
                                          ? "undef"
                                          : lane(Lane, *Input);
                             }),
               ", ");
      Parts.push_back(Input->Name.str() + " = " +
                      (Input->Ty.Shape ? "<" + Lanes + ">" : Lanes));
    }
    if (!Pair.LittleEndian)
      Parts.emplace_back("big-endian");
    return Parts.empty() ? "" : "  with " + join(Parts, ", ") + "\n";
  }

  /// Whether it is an argument, or the result of a call that is made.
  bool isGiven(const Term &Input) {
    auto Call = Run.CallResults.find(&Input);
    return Call == Run.CallResults.end() ||
           any_of(Call->second, [&](const Term *When) {
             return Example.holds(Executed.holds(*When, TargetSide));
           });
  }

  /// Each object that was named, with the bytes of it that matter.
  std::string memory() {
    std::map<unsigned, std::map<uint64_t, std::string>> Contents;
    for (const auto &[Id, Byte] : Executed.InitialBytes)
      if (Example.holds(Heap.contains(Byte.At, Heap.word(1, Byte.At.width())) &&
                        !Heap.isFrom(Byte.At, FirstLocalObject))) {
        objectName(Byte.At);
        Contents[bits(Byte.At.Object).getZExtValue()]
                [bits(Heap.offset(Byte.At)).getLimitedValue()] =
                    byteText(Byte.Bits, Byte.Poison);
      }
    std::string Text;
    for (const auto &[Number, Entry] : Named) {
      auto [Name, Start] = Entry;
      if (!Number && !Start.NullIsValid)
        continue;
      APInt Size = bits(Heap.size(Start));
      APInt Base = bits(Heap.address(Start)) - bits(Heap.offset(Start));
      Text += "  " + Name + " is " + toString(Size, 10, false) +
              (Size.isOne() ? " byte" : " bytes");
      if (!Base.isZero())
        Text += " at 0x" + StringRef(toString(Base, 16, false)).lower();
      if (Run.OffsetBits && !Example.holds(Heap.isWritable(Start)))
        Text += ", read-only";
      std::optional<uint64_t> Next;
      for (const auto &[Offset, Byte] : Contents[Number]) {
        if (std::exchange(Next, Offset + 1) != Offset)
          Text += ", from +" + utostr(Offset) + ":";
        Text += " " + Byte;
      }
      Text += "\n";
    }
    return Text;
  }

  std::string path(Side Which) {
    SmallVector<StringRef> Blocks;
    for (const Execution::Visit &Step : Run.Functions[Which].Visits)
      if (Example.holds(Executed.holds(*Step.When, Which)))
        Blocks.push_back(Step.Block);
    return Blocks.empty() ? ""
                          : "  " + Run.Functions[Which].Name + " runs " +
                                join(Blocks, ", ") + "\n";
  }

  ReasonAndDetail trap() {
    std::string Where;
    for (const Execution::Check &Checked :
         reverse(Run.Functions[TargetSide].Checks))
      if (Example.holds(Executed.breaks(Checked, TargetSide)))
        Where = "  it traps at " + Checked.What + "\n";
    return {"the result traps where the pattern does not", Where};
  }

  ReasonAndDetail difference() {
    ArrayRef<Value> Pattern = Done.patternLanes();
    std::vector<Value> Result = Done.resultLanes();
    ReasonAndDetail Found{"the functions differ", ""};
    for (size_t First = 0; First < Result.size();)
      for (const Output &Seen : Run.Outputs) {
        if (!Run.compares(Seen, /*LaneByLane=*/true))
          continue;
        size_t Count =
            Encoded.length(Seen.Terms[0]->Ty.Shape).number().value_or(0);
        ArrayRef<Value> Upper = Pattern.slice(First, Count),
                        Lower = ArrayRef(Result).slice(First, Count);
        bool IsSecondUse =
            Encoded.length(Pair.Pattern->Ty.Shape).number() <= First;
        First += Count;
        for (size_t Lane = 0; Lane < Count; ++Lane)
          if (!Seen.IsRedundant &&
              Example.holds(differs(Upper[Lane], Lower[Lane])))
            return describe(Seen, Upper, Lower, Lane, IsSecondUse);
      }
    return Found;
  }

  ReasonAndDetail describe(const Output &Seen, ArrayRef<Value> Upper,
                           ArrayRef<Value> Lower, size_t Lane,
                           bool IsSecondUse) {
    const Term &Typed = *Seen.Terms[0];
    if (Seen.Kind == Output::Happens)
      return {"only " +
                  Run.Functions[bits(Upper[0].Bits).isOne() ? SourceSide
                                                            : TargetSide]
                      .Name +
                  " gets to " + Seen.What,
              ""};
    bool IsMemory = Seen.Kind != Output::Value;
    std::string What = Seen.What,
                How = Example.holds(Lower[Lane].Poison) ? " becomes poison"
                      : IsSecondUse ? " can differ from one use to the next"
                                    : " differs";
    if (IsMemory) {
      const Node &Observer = *Run.node(*Seen.Observer);
      std::string Byte =
          "the byte at " +
          pointerText(Executed.observedByte(*Seen.Observer, Lane));
      if (Observer.Number == TagPart)
        return {Byte + " differs in its provenance or type at " + What, ""};
      if (Run.CellBits < 8)
        Byte = "bit " + utostr(Observer.Number * Run.CellBits) + " of " + Byte;
      What = Byte + How + " at " + What;
    } else if (Typed.Ty.Shape) {
      What = "lane " + utostr(Lane) +
             (What == "the value" ? "" : " of " + What) + How;
    } else {
      What += How;
    }
    auto Texts = [&](ArrayRef<Value> Lanes) {
      return map_to_vector(Lanes, [&](const Value &Shown) {
        return IsMemory ? byteText(Shown.Bits, Shown.Poison)
                        : lane(Shown, Typed);
      });
    };
    SmallVector<std::string> Above = Texts(Upper);
    return {What, comparisonRows(Above, Texts(Lower), Typed.Ty.Shape, Lane)};
  }

  Search &Done;
  Encoder &Encoded;
  ExecutionEncoder &Executed;
  Objects &Heap;
  const ConcretePair &Pair;
  const Execution &Run;
  const Model &Example;
  /// By an object's number, its name and a pointer into it.
  MapVector<unsigned, std::pair<std::string, Pointer>> Named;
  unsigned Unnamed = 0;
};

} // namespace

SmallVector<Smt> plainExecutionInputs(Encoder &Pair) {
  constexpr unsigned PageBits = 12, FewBytes = 256;
  Objects &Heap = Pair.execution().objects();
  Smt Defined = Pair.solver().boolean(true), Near = Defined, Placed = Defined;
  for (const std::unique_ptr<Term> &Input : Pair.rule().Terms) {
    if (Input->Kind != Term::Input)
      continue;
    for (const Value &Lane : givenLanes(Pair, *Input)) {
      Defined = Defined && !Lane.Poison && !Lane.Undef;
      if (Pair.rule().Elements[Input->Ty.Element].Kinds != PointerKind)
        continue;
      Pointer At = Pair.execution().split(Lane.Bits, *Input);
      Smt Offset = Heap.offset(At), Few = Heap.word(FewBytes, At.width());
      Smt Page = concat(extract(At.Object, 0, 4), Heap.word(0, PageBits));
      Near = Near && Heap.compute(Primitive::Less, Offset, Few) &&
             Heap.compute(Primitive::Less, Heap.size(At), Few);
      Placed = Placed && !equal(Heap.address(At), Heap.word(0, At.width())) &&
               equal(Offset, Heap.word(0, At.width())) &&
               equal(Heap.address(At), resize(Page, At.width(), Unsigned));
    }
  }
  Smt Readable = Defined;
  for (const auto &[Id, Byte] : Pair.execution().InitialBytes)
    if (Byte.IsPlain)
      Readable = Readable && !Byte.Poison;
  SmallVector<Smt> Wishes{Readable && Near && Placed, Readable && Near, Near};
  Wishes.erase(unique(Wishes, [](Smt A, Smt B) { return A.is(B); }),
               Wishes.end());
  return Wishes;
}

Verdict showExecutionFailure(Search &Done, const Model &Example) {
  return Printer(Done, Example).print();
}

} // namespace lanefold
