// What random rules are made of: equations that hold for plain values, or
// nearly. Whether they hold under undef, poison, NaNs and flags is for the
// prover to say.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_IDENTITIES_H
#define LANEFOLD_TESTS_DIFFERENTIAL_IDENTITIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace lanefold {

/// Its texts are rule language with holes. For a result of type $R:
///
///   $a $b $d  values of $R         $p $q  of $P: as long, other lanes
///   $v $w     of $V: any length    $z     of $Z: as many bits
///   $x $y     one lane of $R       $c $s  conditions, by lane and scalar
///   $u        one that may be anything    $C     a constant of $R
///   $k        an index             $j     a constant index
///   $m        a mask from $V to $R $l     a mask from $V to $V
///   $N        a small number       $W     the length of $V
///   $X        the lane type        $F     a new operation's name
///   $A $B     pointers             $S     the bytes in a lane
///   $(a|b)    one of these         $1(a|b) the same position at each $1
struct Identity {
  /// What $R must be, as letters:
  ///   i f b 4  lanes that are integers, floats, i1; <4 x float>
  ///   M        lanes that memory can hold
  ///   v s      a vector, a scalar
  ///   < > I F  $P has narrower, wider or any integers, or floats
  ///   L        $V may be long
  ///   r        at the root
  ///   *        four times as often, since it leans on a subtle part of a proof
  ///   -        from left to right only
  llvm::StringRef Conditions;
  llvm::StringRef Left, Right, Guard = {}, Declaration = {};
};

llvm::ArrayRef<Identity> identities();

/// A user's own definition of an instruction, to be used instead of a shipped
/// operation. A plugin has room for only one of the two.
struct Dialect {
  llvm::StringRef Shipped, Own, Declaration;
};

llvm::ArrayRef<Dialect> dialects();

} // namespace lanefold

#endif
