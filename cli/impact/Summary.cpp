#include "cli/impact/Summary.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace lanefold {
namespace {

/// Over some of the changed functions.
struct Tally {
  void add(const ChangedFunction &Changed, size_t Rewrites) {
    Fired += Rewrites;
    ++Functions;
    Shorter += Changed.growth() < 0;
    Longer += Changed.growth() > 0;
    Instructions += Changed.growth();
    Cycles += Changed.After.Cycles - Changed.Before.Cycles;
    if (Changed.After.Cycles > 0 && Changed.Before.Cycles > 0)
      LogRatios += std::log(Changed.After.Cycles / Changed.Before.Cycles);
  }

  /// A geometric mean, since in a sum one deep loop would drown all else.
  double cyclesPercent() const {
    return Functions ? 100 * std::expm1(LogRatios / Functions) : 0;
  }

  size_t Fired = 0;
  unsigned Functions = 0, Shorter = 0, Longer = 0;
  int64_t Instructions = 0;
  double Cycles = 0, LogRatios = 0;
};

struct Tallies {
  Tallies(const Survey &Found, ArrayRef<StringRef> Rules) {
    for (StringRef Name : Rules)
      ByRule.try_emplace(Name);
    for (const ChangedFunction &Changed : Found.Changed) {
      std::map<StringRef, size_t> Counts;
      for (StringRef Name : Changed.Fired)
        ++Counts[Name];
      for (auto [Name, Count] : Counts)
        ByRule[Name].add(Changed, Count);
      ByTarget[Changed.Target].add(Changed, Changed.Fired.size());
      Total.add(Changed, Changed.Fired.size());
    }
  }

  MapVector<StringRef, Tally> ByRule;
  std::map<StringRef, Tally> ByTarget;
  Tally Total;
};

json::Object fields(const Tally &Sum) {
  return json::Object{{"fired", Sum.Fired},
                      {"functions", Sum.Functions},
                      {"shorter", Sum.Shorter},
                      {"longer", Sum.Longer},
                      {"instructions", Sum.Instructions},
                      {"cycles", Sum.Cycles},
                      {"cycles_percent", Sum.cyclesPercent()}};
}

template <typename Map> json::Array named(const Map &Sums) {
  json::Array Rows;
  for (const auto &[Name, Sum] : Sums) {
    json::Object Row = fields(Sum);
    Row["name"] = Name;
    Rows.push_back(std::move(Row));
  }
  return Rows;
}

using Row = std::pair<StringRef, Tally>;

void printTable(raw_ostream &Out, StringRef Heading, ArrayRef<Row> Rows) {
  size_t Width = Heading.size();
  for (const Row &Line : Rows)
    Width = std::max(Width, Line.first.size());
  Out << left_justify(Heading, Width)
      << "   fired  functions  shorter  longer  instructions   cycles\n";
  for (const auto &[Name, Sum] : Rows)
    Out << left_justify(Name, Width)
        << format("%8zu%11u%9u%8u%+14" PRId64 "%+8.1f%%\n", Sum.Fired,
                  Sum.Functions, Sum.Shorter, Sum.Longer, Sum.Instructions,
                  Sum.cyclesPercent());
  Out << "\n";
}

std::string growthOf(const ChangedFunction &Changed) {
  std::string Place;
  raw_string_ostream(Place).write_escaped(Changed.File + ": @" + Changed.Name);
  return formatv("{0}: {1} -> {2} instructions, {3:f1} -> {4:f1} cycles", Place,
                 Changed.Before.Instructions, Changed.After.Instructions,
                 Changed.Before.Cycles, Changed.After.Cycles);
}

std::string culprit(const Blame &Found) {
  return formatv("rewrite {0} ({1}) takes it from {2} to {3}", Found.Rewrite,
                 Found.Rules.empty() ? "constant folding"
                                     : join(Found.Rules, ", "),
                 Found.Before, Found.After);
}

} // namespace

std::string reproducerText(const ChangedFunction &Changed) {
  return "; Reduced from " + growthOf(Changed) + "\n; There, " +
         culprit(*Changed.Blamed) + ".\n" + Changed.Blamed->Reproducer;
}

void printSummary(raw_ostream &Out, const Survey &Found,
                  ArrayRef<StringRef> Rules, bool WithReproducers) {
  Tallies Sums(Found, Rules);
  std::vector<Row> Firing;
  SmallVector<StringRef> Idle;
  for (const Row &Rule : Sums.ByRule)
    if (Rule.second.Fired)
      Firing.push_back(Rule);
    else
      Idle.push_back(Rule.first);
  sort(Firing, [](const Row &A, const Row &B) {
    return std::pair(-A.second.Instructions, A.first) <
           std::pair(-B.second.Instructions, B.first);
  });
  if (!Firing.empty()) {
    printTable(Out, "rule", Firing);
    printTable(Out, "target",
               std::vector<Row>(Sums.ByTarget.begin(), Sums.ByTarget.end()));
  }
  if (!Idle.empty())
    Out << "never fired: " << join(Idle, ", ") << "\n\n";

  constexpr size_t MostListed = 20;
  for (auto [Position, Changed] : enumerate(Found.Changed)) {
    if (Changed.growth() <= 0 || (Position >= MostListed && !Changed.Blamed))
      continue;
    Out << "longer: " << growthOf(Changed) << "\n";
    if (!Changed.Blamed)
      continue;
    Out << "  " << culprit(*Changed.Blamed) << "\n";
    if (WithReproducers)
      for (StringRef Line : split(Changed.Blamed->Reproducer, '\n'))
        Out << (Line.empty() ? "" : "    ") << Line << "\n";
  }
  Out << formatv("{0}modules: {1}, functions: {2}, changed: {3}, shorter: {4}, "
                 "longer: {5}, instructions: {6}{7}\n",
                 Sums.Total.Longer ? "\n" : "", Found.Modules, Found.Functions,
                 Sums.Total.Functions, Sums.Total.Shorter, Sums.Total.Longer,
                 Sums.Total.Instructions > 0 ? "+" : "",
                 Sums.Total.Instructions);
}

json::Object summaryAsJSON(const Survey &Found, ArrayRef<StringRef> Rules) {
  Tallies Sums(Found, Rules);
  json::Array Functions, Problems;
  for (const ChangedFunction &Changed : Found.Changed) {
    json::Object Entry{{"file", Changed.File},
                       {"name", Changed.Name},
                       {"target", Changed.Target},
                       {"fired", Changed.Fired}};
    if (Changed.IsMeasured) {
      Entry["before"] = Changed.Before;
      Entry["after"] = Changed.After;
    }
    if (Changed.Blamed)
      Entry["blame"] = *Changed.Blamed;
    Functions.push_back(std::move(Entry));
  }
  for (const Problem &Trouble : Found.Problems)
    Problems.push_back(Trouble.Message);
  return json::Object{
      {"modules", Found.Modules},        {"functions", Found.Functions},
      {"total", fields(Sums.Total)},     {"rules", named(Sums.ByRule)},
      {"targets", named(Sums.ByTarget)}, {"changed", std::move(Functions)},
      {"problems", std::move(Problems)}};
}

} // namespace lanefold
