#include "verify/Cache.h"

#include "verify/smt/Solver.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace lanefold {

/// A hash of the prover's sources, written by the build.
extern const char *const ProverIdentity;

namespace {

std::string digest(const Twine &Text) {
  return toHex(BLAKE3::hash(arrayRefFromStringRef(Text.str())), true);
}

/// Writes out all of a rule that the prover reads, and none of its names.
class Flattener {
public:
  explicit Flattener(const Rule &Of) {
    body(Of);
    numbers(Of.Is, Of.Demanding, Of.LittleEndian, Of.Pattern->Id,
            Of.Result->Id);
    list(Of.Demanded);
    for (const Step &Each : Of.Steps)
      numbers(Each.Is, Each.Variable, id(Each.Value));
    for (const Operation *Used : Ops) {
      const Operation &Op = *Used;
      body(Op);
      text(Op.Name);
      numbers(Op.Is, Op.Commutative, Op.Indices, Op.Result.Shape,
              Op.Result.Element, Op.Flags, Op.Chooses, Op.Freezes,
              id(Op.MaskBound), id(Op.Lane), id(Op.Traps));
      list(map_range(Op.Requirements, [&](const Expr *E) { return id(E); }));
    }
  }

  std::string Text;

private:
  template <typename... Number> void numbers(Number... Each) {
    ((Text += itostr(static_cast<int64_t>(Each)) + ","), ...);
  }
  template <typename Range> void list(const Range &All) {
    for (auto Each : All)
      numbers(Each);
    Text += ";";
  }
  void text(StringRef Words) {
    numbers(Words.size());
    Text += Words;
  }
  size_t id(const Expr *Of) const { return Ids.lookup(Of); }

  void body(const Body &Of) {
    numbers(Of.Shapes.size(), Of.Elements.size(), Of.Exprs.size(),
            Of.Terms.size());
    for (const ShapeVariable &Shape : Of.Shapes)
      numbers(Shape.Is, Shape.Known);
    for (const ElementVariable &Element : Of.Elements) {
      Scalar Known = Element.Known.value_or(Scalar{});
      numbers(Element.Kinds, Known.Is, Known.Bits);
    }
    for (const std::unique_ptr<Expr> &Part : Of.Exprs)
      Ids.try_emplace(Part.get(), Ids.size() + 1);
    for (const std::unique_ptr<Expr> &Part : Of.Exprs) {
      numbers(Part->Is, Part->Yields, Part->Number, Part->Shape, Part->Element,
              Part->Function, Part->Of ? Part->Of->Id + 1 : 0);
      list(map_range(Part->Operands, [&](const Expr *E) { return id(E); }));
      if (Part->Is == Expr::FloatLiteral || Part->Is == Expr::HasFeature)
        text(Part->Name);
      if (Part->Is == Expr::BitsLiteral)
        text(toString(Part->Bits, 16, false));
    }
    for (const std::unique_ptr<Term> &Part : Of.Terms) {
      if (Part->Op && !is_contained(Ops, Part->Op))
        Ops.push_back(Part->Op);
      numbers(Part->Is, Part->Ty.Shape, Part->Ty.Element, Part->InPattern,
              id(Part->Value), id(Part->Mask), Part->Flags, Part->Inherited,
              Part->Op ? find(Ops, Part->Op) - Ops.begin() : -1);
      auto Id = [](const Term *Other) { return Other->Id; };
      list(map_range(Part->Operands, Id));
      list(map_range(Part->FlagsFrom, Id));
      list(Part->Shapes);
      list(Part->Elements);
    }
  }

  DenseMap<const Expr *, size_t> Ids;
  SmallVector<const Operation *> Ops;
};

std::string write(const ProofContract &Assumed) {
  std::string Text = utostr(Assumed.Assumptions.size());
  for (const Assumption &Made : Assumed.Assumptions)
    Text += " " + utostr(Made.Is) + " " + utostr(Made.Subject);
  for (const Typing &Case : Assumed.Cases) {
    for (const std::optional<Scalar> &Element : Case.Elements) {
      Scalar Known = Element.value_or(Scalar{});
      Text += " " + utostr(Known.Is) + " " + utostr(Known.Bits);
    }
    for (unsigned Length : Case.Lengths)
      Text += " " + utostr(Length);
  }
  return Text;
}

ProofContract read(StringRef Text, const Rule &Of) {
  auto Next = [&] {
    unsigned Number = 0;
    Text = Text.ltrim();
    if (Text.consumeInteger(10, Number))
      Text = "";
    return Number;
  };
  ProofContract Assumed;
  for (unsigned Left = Next(); Left; --Left)
    Assumed.Assumptions.insert({static_cast<Assumption::Kind>(Next()), Next()});
  while (!Text.empty()) {
    Typing &Case = Assumed.Cases.emplace_back(Typing::of(Of));
    for (std::optional<Scalar> &Element : Case.Elements)
      if (Scalar Known{static_cast<Scalar::Format>(Next()), Next()};
          Known.Bits && !Element)
        Element = Known;
    for (unsigned &Length : Case.Lengths)
      Length = Next();
  }
  return Assumed;
}

} // namespace

std::string fingerprint(const Rule &Of) {
  return digest(ProverIdentity + solverVersion() + Flattener(Of).Text);
}

Verdict ProofCache::prove(const Rule &Claimed,
                          const ProofOptions &Options) const {
  if (Folder.empty())
    return lanefold::prove(Claimed, Options);
  std::string Key = fingerprint(Claimed), Path = Folder + "/" + Key;
  if (auto Stored = MemoryBuffer::getFile(Path, false, false, true)) {
    auto [Contents, Check] = (*Stored)->getBuffer().split('\n');
    if (Check == digest(Key + Contents)) {
      Verdict Known;
      Known.Is = Verdict::Proved;
      Known.Assumed = read(Contents, Claimed);
      Known.Cached = true;
      return Known;
    }
  }

  Verdict Found = lanefold::prove(Claimed, Options);
  if (Found.Is != Verdict::Proved || sys::fs::create_directories(Folder))
    return Found;
  // A cache that cannot be written only costs time.
  std::error_code Failed;
  raw_fd_ostream Out(Path, Failed);
  if (Failed)
    return Found;
  std::string Contents = write(Found.Assumed);
  Out << Contents << "\n" << digest(Key + Contents);
  Out.close();
  Out.clear_error();
  return Found;
}

} // namespace lanefold
