#include "verify/pair/Promises.h"

#include "runtime/ir/Instructions.h"
#include "verify/pair/PairBuilder.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;

namespace lanefold {

void Promises::add(Attribute Given) {
  if (Given.isStringAttribute() || isAboutPassing(Given))
    return;
  auto Limit = [&]() -> Node & {
    return Limits.emplace_back(Node{Node::Restricted});
  };
  switch (Given.getKindAsEnum()) {
  case Attribute::Range:
    Limit().Ranges = {Given.getRange()};
    return;
  case Attribute::NoFPClass:
    Limit().Excluded = Given.getNoFPClass();
    return;
  case Attribute::NonNull:
    Limit().NonNull = true;
    return;
  case Attribute::Alignment:
    Limit().Alignment = Given.getValueAsInt();
    return;
  case Attribute::Dereferenceable:
    Dereferenceable = std::max(Dereferenceable, Given.getValueAsInt());
    IsDefined = true;
    return;
  case Attribute::DereferenceableOrNull:
    DereferenceableOrNull =
        std::max(DereferenceableOrNull, Given.getValueAsInt());
    [[fallthrough]];
  case Attribute::NoUndef:
    IsDefined = true;
    return;
  case Attribute::Writable:
    IsWritable = true;
    return;
  case Attribute::ImmArg:
  case Attribute::NoExt:
    return;
  case Attribute::Captures:
  case Attribute::DeadOnUnwind:
  case Attribute::Initializes:
  case Attribute::NoAlias:
  case Attribute::NoFree:
  case Attribute::ReadNone:
  case Attribute::ReadOnly:
  case Attribute::Returned:
  case Attribute::StructRet:
  case Attribute::WriteOnly:
    Behaviour.push_back(Given);
    return;
  default:
    unsupported("the attribute '" + Given.getAsString() + "'");
  }
}

void Promises::add(AttributeSet Given) {
  for (Attribute Attached : Given)
    add(Attached);
}

void Promises::addMetadata(const Instruction &On) {
  SmallVector<std::pair<unsigned, MDNode *>> All;
  On.getAllMetadataOtherThanDebugLoc(All);
  for (auto [Kind, Given] : All) {
    auto Number = [&](unsigned Position) -> const APInt & {
      return mdconst::extract<ConstantInt>(Given->getOperand(Position))
          ->getValue();
    };
    auto As = [&](Attribute::AttrKind Alike) {
      add(Attribute::get(
          On.getContext(), Alike,
          Attribute::isIntAttrKind(Alike) ? Number(0).getZExtValue() : 0));
    };
    switch (Kind) {
    case LLVMContext::MD_range:
      Limits.push_back({Node::Restricted});
      for (unsigned Low = 0; Low < Given->getNumOperands(); Low += 2)
        Limits.back().Ranges.emplace_back(Number(Low), Number(Low + 1));
      break;
    case LLVMContext::MD_nonnull:
      As(Attribute::NonNull);
      break;
    case LLVMContext::MD_noundef:
      As(Attribute::NoUndef);
      break;
    case LLVMContext::MD_align:
      As(Attribute::Alignment);
      break;
    case LLVMContext::MD_dereferenceable:
      As(Attribute::Dereferenceable);
      break;
    case LLVMContext::MD_dereferenceable_or_null:
      As(Attribute::DereferenceableOrNull);
      break;
    case LLVMContext::MD_access_group:
    case LLVMContext::MD_annotation:
    case LLVMContext::MD_DIAssignID:
    case LLVMContext::MD_loop:
    case LLVMContext::MD_nontemporal:
    case LLVMContext::MD_nosanitize:
    case LLVMContext::MD_prof:
    case LLVMContext::MD_tbaa:
    case LLVMContext::MD_tbaa_struct:
    case LLVMContext::MD_unpredictable:
      break;
    default:
      unsupported("the metadata of " + inQuotes(On));
    }
  }
}

} // namespace lanefold
