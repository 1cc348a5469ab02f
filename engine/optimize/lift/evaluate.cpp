#include "optimize/lift/evaluate.h"

#include "optimize/lift/interpreter.h"

namespace weft::ir {

Interpreter::Interpreter(const Listing& listing, const Environment& environment, Code& code)
    : listing_(listing),
      module_(listing.module()),
      environment_(environment),
      code_(code),
      values_(listing.id_count()),
      pointers_(listing.id_count()) {}

Evaluation Interpreter::run() {
    if (listing_.has_rare_modes()) throw Unsupported("it writes gl_FragDepth, or has an unusual layout qualifier");
    if (listing_.variables().has_unsequenced_change()) {
        throw Unsupported("one of its expressions both reads a variable and changes it");
    }
    if (listing_.literals().rounds_constant_expression()) {
        throw Unsupported("it rounds a constant expression, which the driver works out in its own way");
    }
    State state{{code_.boolean(false)}};
    for (const Instruction* variable : listing_.globals()) declare_global(*variable, state);
    call(listing_.main(), state);

    for (const Instruction* variable : listing_.globals()) {
        if (variable->operands[0] != spv::StorageClassOutput) continue;
        for_each_port(pointers_[variable->result].place, name_of(*variable), [&](const Port& port, Part part) {
            evaluation_.outputs[port.name] = load({.place = part}, state);
        });
    }
    evaluation_.discarded = state.discarded();
    return std::move(evaluation_);
}

void Interpreter::spend(std::size_t effort) {
    evaluation_.effort += effort;
    if (evaluation_.effort > environment_.effort_limit) throw Unsupported("it is too long to analyse");
}

Evaluation evaluate(const Listing& listing, const Environment& environment, Code& code) {
    return Interpreter(listing, environment, code).run();
}

}  // namespace weft::ir
