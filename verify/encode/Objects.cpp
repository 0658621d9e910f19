#include "verify/encode/Objects.h"

#include "verify/smt/Bits.h"

#include <functional>

using namespace llvm;

namespace lanefold {

Smt Objects::word(uint64_t Number, unsigned Width) const {
  return Z.bits(APInt(64, Number).zextOrTrunc(Width));
}

Smt Objects::compute(Primitive Function, Smt A, Smt B) const {
  if ((info(Function).has(PrimitiveInfo::ZeroIsNeutral) && B.number() == 0) ||
      (info(Function).has(PrimitiveInfo::OneIsNeutral) && B.number() == 1))
    return info(Function).Signature.back() == 'b' ? Z.boolean(false) : A;
  Scalar Type = Scalar::integer(A.width());
  return computeBits(Z, Function, {A, B}, Type, Type);
}

Smt Objects::isWithin(Smt Bits, const ConstantRange &Range) const {
  if (Range.isFullSet() || Range.isEmptySet())
    return Z.boolean(Range.isFullSet());
  auto IsBelow = [&](const APInt &Limit) {
    return Limit.isZero() ? Z.boolean(false)
                          : compute(Primitive::Less, Bits, Z.bits(Limit));
  };
  Smt FromLower = !IsBelow(Range.getLower()),
      ToUpper = IsBelow(Range.getUpper());
  return Range.isUpperWrapped() ? FromLower || ToUpper : FromLower && ToUpper;
}

Smt Objects::bytes(TypeSize Size, unsigned Width) const {
  Smt Least = word(Size.getKnownMinValue(), Width);
  return Size.isScalable()
             ? compute(Primitive::Multiply,
                       resize(Scale, Width, Unsigned).simplified(), Least)
             : Least;
}

Pointer Objects::split(Smt Bits, unsigned AddressSpace) const {
  unsigned Width = Bits.width() - ObjectBits;
  bool IsJoined = Bits.applies(Z3_OP_CONCAT) && Bits.arguments().size() == 2 &&
                  Bits.arguments()[1].width() == Width;
  Pointer Start{
      IsJoined ? Bits.arguments()[0] : extract(Bits, Width, ObjectBits),
      word(0, Width), APInt::getZero(Width), Run.NullIsValid || AddressSpace};
  return advanced(Start,
                  IsJoined ? Bits.arguments()[1] : extract(Bits, 0, Width));
}

Smt Objects::offset(const Pointer &At) const {
  return compute(Primitive::Add, At.Root, Z.bits(At.Shift));
}

Smt Objects::join(const Pointer &Parts) const {
  return concat(Parts.Object, offset(Parts));
}

Pointer Objects::advanced(Pointer From, Smt Bytes) const {
  if (Bytes.isNumeral()) {
    From.Shift += Bytes.bits();
    return From;
  }
  if (Bytes.applies(Z3_OP_BADD))
    if (auto Parts = Bytes.arguments();
        Parts.size() == 2 && Parts[1].isNumeral())
      return advanced(advanced(From, Parts[0]), Parts[1]);
  From.Root = From.Root.number() == 0
                  ? Bytes
                  : compute(Primitive::Add, From.Root, Bytes);
  return From;
}

Pointer Objects::at(Smt Object, Smt Address, unsigned AddressSpace) const {
  Pointer Start = split(concat(Object, word(0, Address.width())), AddressSpace);
  return advanced(Start, compute(Primitive::Subtract, Address, base(Start)));
}

/// Whether it was built with its top bit clear, as a caller's objects are.
static bool isSurelyPublic(Smt Object) {
  return Object.applies(Z3_OP_CONCAT) && Object.arguments()[0].number() == 0;
}

Smt Objects::inSameObject(const Pointer &A, const Pointer &B) const {
  for (auto [One, Other] :
       {std::pair(A.Object, B.Object), {B.Object, A.Object}})
    if (isSurelyPublic(One) && Other.number() >= FirstPrivateObject)
      return Z.boolean(false);
  return equal(A.Object, B.Object);
}

Smt Objects::isSame(const Pointer &A, const Pointer &B) const {
  if (A.Root.is(B.Root))
    return inSameObject(A, B) && Z.boolean(A.Shift == B.Shift);
  if (A.Root.id() > B.Root.id())
    return isSame(B, A);
  return inSameObject(A, B) &&
         equal(compute(Primitive::Subtract, A.Root, B.Root),
               Z.bits(B.Shift - A.Shift));
}

Smt Objects::distance(const Pointer &From, const Pointer &To) const {
  Smt Shift = Z.bits(To.Shift - From.Shift);
  return From.Root.is(To.Root)
             ? Shift
             : compute(Primitive::Add,
                       compute(Primitive::Subtract, To.Root, From.Root), Shift);
}

Smt Objects::isFrom(const Pointer &At, unsigned First) const {
  if (isSurelyPublic(At.Object) && First >= FirstPrivateObject)
    return Z.boolean(false);
  return !compute(Primitive::Less, At.Object, word(First, ObjectBits));
}

Smt Objects::isIn(const Pointer &At, const KnownObject &Known) const {
  Pointer Other = At;
  Other.Object = word(Known.Number, ObjectBits);
  return inSameObject(At, Other);
}

Smt Objects::isInAny(const Pointer &At,
                     function_ref<bool(const KnownObject &)> Test) const {
  Smt Some = Z.boolean(false);
  for (const KnownObject &Known : Run.Objects)
    if (Test(Known))
      Some = Some || isIn(At, Known);
  return Some;
}

static Smt isNullObject(const Objects &In, const Pointer &At) {
  return equal(At.Object, In.word(0, ObjectBits));
}

/// No object has more than half of all addresses.
Smt Objects::size(const Pointer &At) const {
  unsigned Width = At.width();
  Smt Size =
      concat(word(0, 1), Z.unknown("size", Z.bitsSort(Width - 1), At.Object));
  for (const KnownObject &Known : Run.Objects)
    if (Known.Bytes)
      Size = ite(isIn(At, Known), bytes(*Known.Bytes, Width), Size);
  return At.NullIsValid ? Size
                        : ite(isNullObject(*this, At), word(0, Width), Size);
}

Smt Objects::isWritable(const Pointer &At) const {
  return ite(
      isInAny(At, [](const KnownObject &Known) { return !!Known.Bytes; }),
      !isInAny(At, std::mem_fn(&KnownObject::IsConstant)),
      Z.unknown("writable", Z.booleanSort(), At.Object));
}

Smt Objects::canBeFreed(const Pointer &At) const {
  return !isInAny(At, [](const KnownObject &) { return true; });
}

Smt Objects::contains(const Pointer &At, Smt Bytes) const {
  Smt Size = size(At);
  APInt Half = APInt::getSignMask(At.width());
  if (!Bytes.isNumeral() || Bytes.bits().uge(Half))
    return !compute(Primitive::Less, Size, offset(At)) &&
           !compute(Primitive::Less,
                    compute(Primitive::Subtract, Size, offset(At)), Bytes);
  // The offset is not negative, and leaves room for Bytes.
  return isWithin(At.Root, ConstantRange(-At.Shift, Half - At.Shift)) &&
         isWithin(compute(Primitive::Subtract, Size, At.Root),
                  ConstantRange(Bytes.bits() + At.Shift, Half + At.Shift));
}

Smt Objects::base(const Pointer &At) const {
  unsigned Width = At.width();
  Smt Anywhere = Z.unknown("base", Z.bitsSort(Width), At.Object),
      Base = Anywhere;
  for (const KnownObject &Known : Run.Objects)
    if (unsigned Zeros = Log2_64(Known.Alignment); Zeros && Zeros < Width)
      Base =
          ite(isIn(At, Known),
              concat(extract(Anywhere, Zeros, Width - Zeros), word(0, Zeros)),
              Base);
  return ite(isNullObject(*this, At), word(0, Width), Base);
}

Smt Objects::isAligned(const Pointer &At, uint64_t Alignment) const {
  unsigned Zeros = std::min(Log2_64(Alignment), At.width());
  if (!Zeros)
    return Z.boolean(true);
  return equal(compute(Primitive::Add, extract(base(At), 0, Zeros),
                       extract(At.Root, 0, Zeros)),
               Z.bits((-At.Shift).trunc(Zeros)));
}

Smt Objects::address(const Pointer &At) const {
  return compute(Primitive::Add, compute(Primitive::Add, base(At), At.Root),
                 Z.bits(At.Shift));
}

Smt Objects::placedAddress(const Pointer &At) {
  if (Placed.insert({At.Object.id(), At.width()}).second)
    Axioms.push_back(!compute(Primitive::AddWraps, base(At), size(At)) &&
                     (Z.boolean(At.NullIsValid) || isNullObject(*this, At) ||
                      !equal(base(At), word(0, At.width()))));
  return address(At);
}

Smt Objects::distinctAddress(const Pointer &At) {
  auto EndsBefore = [&](const Pointer &Low, const Pointer &High) {
    return !compute(Primitive::Less, base(High),
                    compute(Primitive::Add, base(Low), size(Low))) ||
           isInAny(Low, std::mem_fn(&KnownObject::MayOverlap));
  };
  if (none_of(Distinct,
              [&](const Pointer &Old) { return Old.Object.is(At.Object); })) {
    for (const Pointer &Old : Distinct)
      if (Old.width() == At.width() && !At.NullIsValid && !Old.NullIsValid)
        Axioms.push_back(inSameObject(Old, At) || EndsBefore(Old, At) ||
                         EndsBefore(At, Old));
    Distinct.push_back(At);
  }
  return placedAddress(At);
}

} // namespace lanefold
