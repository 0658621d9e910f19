#include "verify/Cache.h"

#include "grammar/ir/Fingerprint.h"
#include "verify/smt/Solver.h"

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

std::string write(const ProofContract &Assumed) {
  std::string Text = utostr(Assumed.Assumptions.size());
  for (const Assumption &Made : Assumed.Assumptions)
    Text += " " + utostr(Made.Kind) + " " + utostr(Made.Subject);
  for (const Typing &Case : Assumed.Cases) {
    for (const std::optional<Scalar> &Element : Case.Elements) {
      Scalar Known = Element.value_or(Scalar{});
      Text += " " + utostr(Known.Kind) + " " + utostr(Known.Bits);
    }
    for (unsigned Length : Case.Lengths)
      Text += " " + utostr(Length);
  }
  return Text;
}

ProofContract read(StringRef Text, const Transform &Claimed) {
  auto Next = [&] {
    unsigned Number = 0;
    Text = Text.ltrim();
    if (Text.consumeInteger(10, Number))
      Text = "";
    return Number;
  };
  ProofContract Assumed;
  for (unsigned Left = Next(); Left; --Left)
    Assumed.Assumptions.insert({static_cast<Assumption::Form>(Next()), Next()});
  while (!Text.empty()) {
    Typing &Case = Assumed.Cases.emplace_back(Typing::of(Claimed));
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

std::string cacheKey(const Transform &Claimed) {
  return digest(ProverIdentity + solverVersion() + fingerprint(Claimed));
}

Verdict ProofCache::prove(const Transform &Claimed,
                          const ProofOptions &Options) const {
  if (Folder.empty())
    return lanefold::prove(Claimed, Options);
  std::string Key = cacheKey(Claimed), Path = Folder + "/" + Key;
  if (auto Stored = MemoryBuffer::getFile(Path, false, false, true)) {
    auto [Contents, Check] = (*Stored)->getBuffer().split('\n');
    if (Check == digest(Key + Contents)) {
      Verdict Known;
      Known.Kind = Verdict::Proved;
      Known.Assumed = read(Contents, Claimed);
      Known.Cached = true;
      return Known;
    }
  }

  Verdict Found = lanefold::prove(Claimed, Options);
  if (Found.Kind != Verdict::Proved || sys::fs::create_directories(Folder))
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
