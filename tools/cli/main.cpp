#include <iostream>
#include <limits>
#include <type_traits>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <weft/context.h>
#include <weft/output.h>
#include <weft/printable.h>
#include <weft/schema.h>

#include "cli/commands.h"
#include "cli/report.h"
#include "cli/seconds.h"
#include "lsp/server.h"

// The whole command line is declared here, since CLI11 is slow to compile.
namespace weft::cli {
namespace {

constexpr int most_frames = std::numeric_limits<int>::max() - 1;
constexpr const char* graph_help = "A graph file, a std/ name, an ISF, Shadertoy or plain fragment shader, or a model";

CLI::App& add_subcommand(CLI::App& app, const char* name, const char* summary, const std::string& example) {
    return *app.add_subcommand(name, summary)->footer("Example:\n  " + example);
}

template <class Command>
std::pair<CLI::App&, Command&> add_command(CLI::App& app, const char* name, const char* summary, const char* example) {
    const auto command = std::make_shared<Command>();
    const auto run = [command] {
        if constexpr (requires { command->graph; }) command->open_model(command->graph);
        if constexpr (std::is_base_of_v<GraphOptions, Command>)
            command->open_videos(std::is_same_v<Command, RenderCommand>);
        command->run();
    };
    return {*add_subcommand(app, name, summary, example).callback(run), *command};
}

/// Turns a rate such as "30000/1001" into a number.
std::string divide_out(const std::string& text) {
    const std::size_t bar = text.find('/');
    double frames = 0;
    double seconds = 0;
    const bool is_ratio = bar != std::string::npos && CLI::detail::lexical_cast(text.substr(0, bar), frames) &&
                          CLI::detail::lexical_cast(text.substr(bar + 1), seconds) && seconds > 0;
    return is_ratio ? fmt::format("{}", frames / seconds) : text;
}

/// Turns a time such as "1:30" into seconds.
std::string in_seconds(const std::string& text) {
    if (const std::optional<double> seconds = parse_seconds(text)) return fmt::format("{}", *seconds);
    throw CLI::ValidationError(fmt::format("'{}' is not a time; give seconds, as in 90.5, or write 1:30.5", text));
}

void add_graph_options(CLI::App& app, GraphOptions& options) {
    app.add_option("--size", options.size, "The base size")->type_name("WxH");
    app.add_option("--set", options.params, "A param: 2.5, true, sepia, 1,0.5,0, or '8+8*sin(time)' to move it")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    app.add_option("--preset", options.preset, "Params that the viewer saved; --set wins")->type_name("FILE");
    app.add_option("--input", options.inputs,
                   "An image, video, sound or .cube file for a texture, or a model for a mesh; with no name, the first")
        ->type_name("[NAME=]FILE")
        ->allow_extra_args(false);
    app.add_option("--time", options.time, "The time of frame 0, in seconds (default 0)")
        ->transform(in_seconds)
        ->type_name("T");
    app.add_option("--fps", options.fps, "Frames a second, as in 25 or 30000/1001 (default 60, or an input video's)")
        ->transform(divide_out)
        ->type_name("F");
    app.add_flag("--no-optimize", options.no_optimize, "Run each pass as written, with the author's GLSL");
    app.add_option("--skip", options.skipped_optimisations, "Leave out one optimisation, such as fuse; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
    app.add_option("--max-memory", options.max_memory, "The most memory for attachments (default 8GiB)")
        ->type_name("SIZE");
}

void add_device(CLI::App& app, GraphOptions& options) {
    app.add_option("--device", options.device,
                   "The GPU to draw on, as 'weft devices' numbers them (default: the first)")
        ->type_name("N");
}

void add_chain(CLI::App& app, GraphOptions& options) {
    app.add_option("THEN", options.followed_by, "More graphs or shaders, each of which reads the result before it");
}

void add_result_options(CLI::App& app, ResultOptions& options) {
    CLI::Option* probe =
        app.add_option("--probe", options.probe, "Take the value of a shader's line, in place of output")
            ->type_name("FILE:LINE[:NAME]");
    app.add_option("--pass", options.pass, "The pass to probe, if several run the line")
        ->type_name("NAME")
        ->needs(probe);
    probe->excludes(
        app.add_option("--attachment", options.attachment, "Take this attachment as it is stored, in place of output")
            ->type_name("NAME"),
        app.add_option("--after", options.after, "Take the attachment or buffer as this pass left it")
            ->type_name("PASS"),
        app.add_option("--level", options.level, "The attachment's level (default 0)")->type_name("N"),
        app.add_option("--layer", options.layer, "The attachment's layer, face or slice (default 0)")->type_name("N"));
    app.add_flag("--fail-on-nan", options.fail_on_nan,
                 "Fail at the first NaN or infinity that a pass stores, naming its line");
}

void add_check(CLI::App& root) {
    auto [app, check] =
        add_command<CheckCommand>(root, "check", "Report every problem in graphs and their shaders, with no GPU",
                                  "weft check --strict effects/*.json");
    app.add_option("GRAPH", check.graphs, graph_help)->required();
    app.add_flag("--json", check.json, "Print the diagnostics as JSON");
    app.add_flag("--strict", check.strict, "Fail on warnings too");
    add_graph_options(app, check);
}

void add_render(CLI::App& root) {
    auto [app, render] =
        add_command<RenderCommand>(root, "render", "Render to a file, with no display",
                                   "weft render std/bloom --input photo.jpg --set sigma=12 -o out.png\n"
                                   "  weft render std/grade std/sharpen --input photo.jpg --set exposure=1 -o out.png\n"
                                   "  weft render std/bloom --input clip.mp4 --frames 0:120 -o out.mp4\n"
                                   "  weft render std/bloom --input photos -o results");
    app.add_option("GRAPH", render.graph, graph_help)->required();
    add_chain(app, render);
    app.add_option("-o,--output", render.output,
                   "An image (.png .jpg .webp .tif .exr .hdr), a video (.mp4 .mov .mkv .webm .gif .y4m), a name with "
                   "%04d, - for "
                   "Y4M on standard output, or a folder if --input is one")
        ->type_name("FILE");
    CLI::Option* frame = app.add_option("--frame", render.frame_index, "The frame to save (default 0)")
                             ->check(CLI::Range(0, most_frames).description(""))
                             ->type_name("N");
    app.add_option("--frames", render.frames, "Frames A to B - 1 (default: all of an input video)")
        ->type_name("A:B")
        ->excludes(frame);
    app.add_option("--duration", render.duration, "How long to render, as in 90 or 1:30, in place of --frames")
        ->transform(in_seconds)
        ->type_name("S")
        ->excludes(frame, app.get_option("--frames"));
    app.add_option("--start", render.starts, "When an input video starts, in seconds; below 0, it skips so much")
        ->type_name("[NAME=]S")
        ->allow_extra_args(false);
    app.add_option("--codec", render.codec, "h264, h265, av1, vp9, prores or ffv1 (default: by the extension)")
        ->type_name("NAME");
    app.add_flag("--alpha", render.alpha, "Keep alpha in a .mov or .mkv whose first frame is opaque");
    app.add_option("--type", render.type, "The type of a folder's results (default: each photo's own)")
        ->check(CLI::IsMember({"png", "jpg", "jpeg", "webp", "tif", "tiff", "exr", "hdr"}));
    app.add_option("--quality", render.quality,
                   "From 0 to 100, for JPEG and WebP (default 95; WebP is lossless at 100) and video (80)")
        ->each([&options = render.save_options](const std::string& text) {
            CLI::detail::lexical_cast(text, options.quality);
        })
        ->check(CLI::Range(0, 100).description(""))
        ->type_name("Q");
    app.add_flag("--strip", render.save_options.strip,
                 "Leave out the photo's EXIF and XMP, such as its date and place");
    add_result_options(app, render);
    app.add_option("--at", render.at, "Print what the probed shader does in one pixel or invocation, and save nothing")
        ->type_name("X,Y[,Z]")
        ->delimiter(',')
        ->expected(1, 3)
        ->allow_extra_args(false)
        ->needs("--probe");
    app.add_option("--buffer", render.buffer, "Save this buffer to a .csv file, or print it if there is no -o")
        ->type_name("NAME")
        ->excludes("--probe", "--attachment", "--level", "--layer");
    add_graph_options(app, render);
    add_device(app, render);
}

void add_test(CLI::App& root) {
    auto [app, test] =
        add_command<TestCommand>(root, "test", "Compare each graph's frame with an expected picture",
                                 "weft test effects/*.json --expect expected --size 160x90 --fail-on-nan");
    app.add_option("GRAPH", test.graphs, graph_help)->required();
    app.add_option("--expect", test.expected, "The folder with NAME.png for each graph")->type_name("DIR")->required();
    app.add_flag("--update", test.update, "Write the expected pictures, in place of comparing");
    app.add_option("--tolerance", test.tolerance, "How far a channel may be off, out of 255 (default 2)")
        ->check(CLI::Range(0, 255).description(""))
        ->type_name("N");
    app.add_option("--outliers", test.outliers, "The percentage of pixels that may be off by more (default 0)")
        ->check(CLI::Range(0.0, 100.0).description(""))
        ->type_name("P");
    app.add_option("--frame", test.frame_index, "The frame to compare (default 0)")
        ->check(CLI::Range(0, most_frames).description(""))
        ->type_name("N");
    add_result_options(app, test);
    add_graph_options(app, test);
    add_device(app, test);
}

void add_view(CLI::App& root) {
    auto [app, view] = add_command<ViewCommand>(root, "view", "Show a graph in a window, and reload it on each save",
                                                "weft view std/bloom --input photo.jpg");
    app.add_option("GRAPH", view.graph, graph_help + std::string("; with none, the examples are offered"));
    add_chain(app, view);
    app.add_flag("--no-gui", view.no_gui, "Start with the panels hidden; G shows them");
    app.add_flag("--paused", view.paused, "Start paused, at frame 0");
    add_graph_options(app, view);
}

void add_plan(CLI::App& root) {
    auto [app, plan] =
        add_command<PlanCommand>(root, "plan", "Print the compiled steps and what the optimiser did, with no GPU",
                                 "weft plan bloom.json --dot | dot -Tsvg > plan.svg");
    app.add_option("GRAPH", plan.graph, graph_help)->required();
    add_chain(app, plan);
    CLI::Option* json = app.add_flag("--json", plan.json, "Print it as JSON");
    CLI::Option* dot = app.add_flag("--dot", plan.dot, "Print it for Graphviz")->excludes(json);
    app.add_option("--glsl", plan.glsl_folder, "Write each step's GLSL, as the driver gets it, into a folder")
        ->type_name("DIR");
    app.add_option("--print-after", plan.print_after, "Print the steps and kernels after one optimisation, or 'all'")
        ->type_name("NAME")
        ->excludes(json, dot);
    app.add_flag("--timings", plan.timings, "Print how long each optimisation took")->excludes(json, dot);
    add_graph_options(app, plan);
}

void add_bench(CLI::App& root) {
    auto [app, bench] = add_command<BenchCommand>(root, "bench", "Time frames, waiting for each to finish",
                                                  "weft bench bloom.json --size 1920x1080 --frames 50");
    app.add_option("GRAPH", bench.graph, graph_help)->required();
    add_chain(app, bench);
    app.add_option("--frames", bench.frames, "How many to time, after a warm-up (default 15)")
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->type_name("N");
    app.add_flag("--cached", bench.cached, "Skip the steps whose inputs held still, as the viewer does");
    app.add_flag("--json", bench.json, "Print the timings as JSON");
    add_graph_options(app, bench);
    add_device(app, bench);
}

void add_export(CLI::App& root) {
    auto [app, command] =
        add_command<ExportCommand>(root, "export", "Write a graph as a web page or as C, which need nothing of Weft",
                                   "weft export std/bloom --input photo.jpg --to web -o bloom");
    app.add_option("GRAPH", command.graph, graph_help)->required();
    add_chain(app, command);
    app.add_option("--to", command.target, "What to write")->check(CLI::IsMember({"web", "c"}))->required();
    app.add_option("-o,--output", command.folder, "The folder to write into")->type_name("DIR")->required();
    add_graph_options(app, command);
}

void add_new(CLI::App& root) {
    auto [app, create] =
        add_command<NewCommand>(root, "new", "Write a working graph and shader to start from", "weft new ripples");
    app.add_option("NAME", create.name, "It writes NAME.json and NAME.frag, and the schema beside them")->required();
}

void add_import(CLI::App& root) {
    auto [app, command] = add_command<ImportCommand>(
        root, "import", "Write a lone shader or a library effect as a graph to edit", "weft import Glow.fs -o glow");
    app.add_option("SHADER", command.shader, "A shader, the JSON that Shadertoy exports, or a name such as std/bloom")
        ->required();
    app.add_option("-o,--output", command.folder, "The folder to write into")->type_name("DIR")->required();
}

void add_lsp(CLI::App& root) {
    CLI::App& app = add_subcommand(root, "lsp", "Serve an editor, as a language server", "weft lsp");
    app.add_flag("--stdio")->description("Use standard input and output, as it always does; some editors pass this");
    app.callback([] { throw Stop{lsp::serve(WEFT_VERSION) ? Exit::success : Exit::failure}; });
}

int run(int argc, char** argv) {
    CLI::App app("Weft checks, optimises and runs render graphs that are written in JSON and GLSL.", "weft");
    app.set_version_flag("--version", "weft " WEFT_VERSION);
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return printable(error.what()) + "\nRun with --help for more information.\n";
    });
    add_check(app);
    add_render(app);
    add_test(app);
    add_view(app);
    add_plan(app);
    add_bench(app);
    add_subcommand(app, "list", "List the library's effects and the examples", "weft list").callback(list_catalog);
    add_new(app);
    add_import(app);
    add_export(app);
    add_subcommand(app, "devices", "List the GPUs that --device can choose", "weft devices").callback(list_devices);
    add_lsp(app);
    add_subcommand(app, "schema", "Print the JSON Schema of graph files", "weft schema > weft.schema.json")
        .callback([] { emit(json_schema()); });

    const OverwriteGuard guard;
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return static_cast<int>(app.exit(error) == 0 ? Exit::success : Exit::usage);
    } catch (const Stop& stop) {
        return static_cast<int>(stop.status);
    }
    if (!app.get_subcommands().empty()) return static_cast<int>(Exit::success);
    std::cerr << app.help() << '\n';
    return static_cast<int>(Exit::usage);
}

}  // namespace
}  // namespace weft::cli

int main(int argc, char** argv) {
    weft::set_driver_defaults();
    return weft::cli::run(argc, argv);
}
