// The part of ExecutionBuilder that lists what the two functions must agree on.

#include "verify/pair/ExecutionBuilder.h"

#include "grammar/syntax/Limits.h"

using namespace llvm;

namespace lanefold {

using Output = Execution::Output;

bool ExecutionBuilder::hasLocals() const {
  return any_of(Run->Objects, [](const KnownObject &Known) {
    return Known.Number >= FirstLocalObject;
  });
}

/// Where a side does not get there its output is poison, and so asks nothing.
void ExecutionBuilder::addOutput(
    Output::Form Kind, const Twine &What, const std::array<Handover, 2> &Sides,
    size_t Group, function_ref<const Term *(const Handover &)> Shown) {
  Output New{Kind, What.str(), {}, Group};
  for (auto [Compared, Given] : zip(New.Terms, Sides)) {
    New.Observer = Shown(Given);
    Compared = &choose(*Given.When, *New.Observer,
                       splat(New.Observer->Ty, Expr::Poison));
  }
  Run->Outputs.push_back(std::move(New));
}

void ExecutionBuilder::addMemoryOutputs(const Event &Seen,
                                        const std::array<Handover, 2> &Sides) {
  std::string What = Seen.What;
  // A choice is easier to guess from a whole lane than from its bytes.
  bool Guesses = any_of(pair().Terms, [](const std::unique_ptr<Term> &Part) {
    return Part->InPattern && Part->Op && Part->Op->Chooses;
  });
  for (const Write &Written : Writes)
    if (Guesses && !hasLocals() && Written.Stored) {
      addOutput(Output::ListedMemory, What, Sides, Run->Outputs.size(),
                [&](const Handover &At) {
                  return &node({Node::Load}, *Written.Stored,
                               {At.Memory, Written.Pointer});
                });
      Run->Outputs.back().IsRedundant = true;
    }

  auto Parts = to_vector(seq(8 / Run->CellBits));
  if (Run->HasTags)
    Parts.push_back(TagPart);
  size_t Group = Run->Outputs.size();
  for (unsigned Part : Parts) {
    unsigned Element =
        element(Scalar::integer(Part == TagPart ? TagBits : Run->CellBits));
    for (const Write &Written : Writes) {
      unsigned Pointers = Written.Pointer->Ty.Shape, Scale = scales()[Pointers];
      uint64_t Bytes = Written.Bytes.getKnownMinValue();
      Type Ty{shape(ElementCount::get(
                  Bytes * (Scale ? Scale : pair().Shapes[Pointers].Known),
                  Scale || Written.Bytes.isScalable())),
              Element};
      addOutput(Output::ListedMemory, What, Sides, Group,
                [&](const Handover &At) {
                  return &node({Node::Observed, Part, Bytes}, Ty,
                               {At.Memory, Written.Pointer});
                });
    }
    addOutput(Output::AnyMemory, What, Sides, Group, [&](const Handover &At) {
      return &node({Node::Observed, Part},
                   {shape(ElementCount::getFixed(1)), Element}, At.Memory);
    });
  }
}

void ExecutionBuilder::addOutputs(const Event &Seen) {
  std::array<Handover, 2> Sides;
  for (auto [Merged, Sites] : zip(Sides, Seen.Sites)) {
    Merged.When = &False;
    for (const Handover &Site : Sites)
      Merged = &Site == Sites.begin()
                   ? Site
                   : Handover{&either(*Site.When, *Merged.When),
                              choose(*Site.When, Site.Values, Merged.Values),
                              Site.Memory ? &choose(*Site.When, *Site.Memory,
                                                    *Merged.Memory)
                                          : nullptr};
  }
  for (const Term *Given : Seen.Results)
    Run->CallResults[Given->Op ? Given->Operands[0] : Given] = {Sides[0].When,
                                                                Sides[1].When};
  if (Sides[0].When != Sides[1].When)
    Run->Outputs.push_back({Output::Happens,
                            Seen.What,
                            {&choose(*Sides[0].When, True, False),
                             &choose(*Sides[1].When, True, False)},
                            Run->Outputs.size()});
  if (Seen.Sites[0].empty() || Seen.Sites[1].empty())
    return;
  size_t Count = Sides[0].Values.size();
  for (size_t Position = 0; Position < Count; ++Position) {
    std::string Nth = std::to_string(Position);
    addOutput(Output::Value,
              &Seen != &Return ? "argument " + Nth + " of " + Seen.What
              : Count > 1      ? "field " + Nth + " of the value"
                               : "the value",
              Sides, Run->Outputs.size(),
              [&](const Handover &At) { return At.Values[Position]; });
  }
  if (Run->OffsetBits && Sides[0].Memory != Sides[1].Memory)
    addMemoryOutputs(Seen, Sides);
}

std::unique_ptr<ConcretePair> ExecutionBuilder::finish() {
  if (Run->OffsetBits && PointerWidths.size() > 1)
    unsupported("stores beside accesses through pointers of another size");
  for (const auto &[Key, Call] : Calls)
    addOutputs(Call);
  if (Arrivals.size() != 2 * Loops.size() || (!Loops.empty() && hasLocals()))
    unsupported("loops that do not run in step");
  for (const Event &Arrival : Arrivals)
    addOutputs(Arrival);
  addOutputs(Return);
  if (Run->Outputs.empty())
    Run->Outputs.push_back({Output::Happens, Return.What, {&True, &True}, 0});

  if (any_of(scales(), [](unsigned Scale) { return Scale; }))
    Run->ScaleShape = shape(ElementCount::getScalable(1));
  Run->Scales = scales();
  Run->Scales.push_back(0);
  Type Root{static_cast<unsigned>(pair().Shapes.size()), 0};
  pair().Shapes.push_back({"", ShapeVariable::Vector});
  for (Side Which : {SourceSide, TargetSide}) {
    Term &All = node({Node::Outputs, Which}, Root, {});
    for (const Output &Seen : Run->Outputs)
      All.Operands.push_back(Seen.Terms[Which]);
    // These are not compared, but their types too must suit their operations.
    for (const Execution::Check &Checked : Run->Functions[Which].Checks)
      if (Checked.Broken)
        All.Operands.push_back(Checked.Broken);
    (Which == SourceSide ? pair().Pattern : pair().Result) = &All;
  }

  // Terms are encoded recursively.
  constexpr unsigned Deepest = 2 * limits::Nesting;
  DenseMap<const Term *, unsigned> Depths;
  for (const std::unique_ptr<Term> &Part : pair().Terms) {
    unsigned Depth = 0;
    for (const Term *Operand : Part->Operands)
      Depth = std::max(Depth, Depths.lookup(Operand) + 1);
    if ((Depths[Part.get()] = Depth) > Deepest)
      unsupported("a chain of more than " + Twine(Deepest) + " instructions");
  }
  pair().Run = Run;
  return take();
}

} // namespace lanefold
