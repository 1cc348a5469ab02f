#pragma once

#include <set>

#include "optimize/kernel/code.h"
#include "optimize/lift/evaluate.h"

namespace weft::ir {

/// A State is one path through a shader, as far as it has been followed.
struct State {
    /// This holds whether the pixel has been discarded, and then the scalars of every variable.
    Refs memory;
    /// These are the conditions that all hold if this is the way taken.
    Refs path;
    /// Later states have higher ones.
    std::size_t departure = 0;

    Ref& discarded() { return memory[0]; }
};

/// Returns whether all the conditions hold.
Ref conjunction(Code& code, std::span<const Ref> conditions);

/// Joins ways of which at most one is taken. Each variable that they disagree on becomes a `select`.
State join(Code& code, std::vector<State> states);

/// The Interpreter does the work of `evaluate`. Its methods are spread over the files that are named below.
class Interpreter {
public:
    Interpreter(const Listing& listing, const Environment& environment, Code& code);

    Evaluation run();

private:
    /// A Subscript is an index of an access chain whose value is not known.
    struct Subscript {
        Ref index;
        std::size_t stride = 0;
        std::size_t count = 0;
    };
    struct Pointer {
        bool read_only = false;  ///< It points into `ports_`, and not into a State's memory.
        Part place;
        std::vector<Subscript> subscripts;
        bool is_past_end = false;
        bool is_chosen = false;  ///< One of its indices is known here, but perhaps not to the driver.
    };
    /// A Frame is one call of a routine.
    struct Frame {
        const Routine& routine;
        Pointer result;
        /// This says where the innermost loop that stays a loop ends.
        std::optional<std::size_t> kept_loop_end;
    };
    /// Arrivals holds the states that wait at each block, by its place. Past the last block is the routine's end.
    using Arrivals = std::map<std::size_t, std::vector<State>>;

    // flow.cpp
    Refs call(const Routine& routine, State& state);
    void run_blocks(Frame& frame, Arrivals& arrivals, std::size_t first, std::size_t end);
    void run_block(Frame& frame, const Block& block, State state, Arrivals& arrivals);
    void leave(Frame& frame, const Block& block, State state, Arrivals& arrivals);
    void branch(Frame& frame, const Block& block, State state, Arrivals& arrivals);
    void choose(const Frame& frame, const Block& block, State state, Arrivals& arrivals);
    void jump(const Frame& frame, const Block& from, Word label, State state, Arrivals& arrivals);
    void arrive(std::size_t place, State state, Arrivals& arrivals);
    void note_skipped(const Frame& frame, const Block& block, Word taken, Word skipped);

    // loops.cpp
    void run_loop(Frame& frame, std::size_t header, const State& entry, Arrivals& arrivals);
    Arrivals run_round(Frame& frame, std::size_t header, State state);
    bool unroll(Frame& frame, std::size_t header, State state, Arrivals& arrivals);
    struct Exit;
    struct KeptLoop;
    KeptLoop find_carried(Frame& frame, std::size_t header, const State& entry);
    void keep_loop(Frame& frame, std::size_t header, const State& entry, Arrivals& arrivals);

    // memory.cpp
    void declare_global(const Instruction& variable, State& state);
    void for_each_port(Part part, const std::string& name, const std::function<void(const Port&, Part)>& visit) const;
    std::string name_of(const Instruction& variable) const;
    Pointer allocate(Word type, State& state);
    Pointer allocate_zeroed(Word type, State& state);
    void append_undefined(Word type, Refs& scalars);
    Pointer access(const Instruction& chain);
    Refs load(const Pointer& pointer, const State& state);
    Ref load_scalar(const Refs& memory, std::size_t offset, std::span<const Subscript> subscripts);
    void store(const Pointer& pointer, const Refs& scalars, State& state);
    void store_scalar(Refs& memory, std::size_t offset, std::span<const Subscript> subscripts, Ref when, Ref scalar);
    Refs chosen(Refs scalars);
    Ref is_equal(Ref integer, double value);

    // instructions.cpp
    void execute(const Instruction& instruction, State& state);
    Refs invoke(const Instruction& instruction, State& state);
    const Refs& value(Word id);
    std::vector<Refs> values(std::span<const Word> ids);
    Part part_at(Word composite, std::span<const Word> indices) const;
    Refs rearrange(const Instruction& instruction);
    Refs compute(const Instruction& instruction);
    void check_derivatives(const Refs& result, const State& state);

    // sampling.cpp
    const TextureFacts& facts_of(Ref texture);
    Refs query_size(const Instruction& instruction);
    Refs read_texture(const Instruction& instruction);

    void spend(std::size_t effort);

    const Listing& listing_;
    const glsl::Module& module_;
    const Environment& environment_;
    Code& code_;
    Evaluation evaluation_;

    std::vector<Refs> values_;  ///< These are indexed by id. With no recursion, one table serves every call.
    std::vector<Pointer> pointers_;
    Refs ports_;
    std::set<Word> too_long_to_unroll_;
    std::size_t uniform_decisions_ = 0;
    std::size_t departures_ = 0;
    int loop_depth_ = 0;
};

}  // namespace weft::ir
