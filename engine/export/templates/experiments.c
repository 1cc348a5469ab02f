static bool has_compute(Effect* e) {
    return context_version(e) >= 43 && e->gl.DispatchCompute && e->gl.BindImageTexture && e->gl.MemoryBarrier;
}

// Links a program that the effect can do without, so a refusal is no error.
static bool can_link(Effect* e, Program* program, const ProgramSource* source) {
    if (!program->name) link_program(e, program, source);
    e->error[0] = 0;
    return program->name != 0;
}

typedef enum { SHADING_COPY, SHADING_MULTIPLY_ADD, SHADING_FILTER, SHADING_IMAGE_STORE } Shading;

// OpenGL leaves a driver free in how it rounds a store, a blend or a filter. A shader that does the work of several
// passes must round as the driver would have between them, as a later pass could magnify a last bit. So a variant with
// such shaders first has the driver draw rows of awkward colours, and runs only if they come out as it was planned.
typedef struct {
    unsigned format;
    float clear[4];
    const Packed* under;  // These colours are drawn first. Without them, the row is one cleared pixel.
    Shading shading;
    float filter_fraction;  // A filter reads this far from each texel to the next.
    const Packed* over;  // These colours are then blended over the row, if there are any.
    unsigned factors[4], equations[2];
    float blend_constant[4];
} Experiment;

static int row_width(const Experiment* experiment) { return experiment->under ? experiment->under->words / 4 : 1; }

// Uses the program that reads a row in that way. Returns false if it cannot.
static bool begin_shading(Effect* e, Shading shading, const Image* source, Sampler sampler) {
    static const char fragment[] =
        "#version 330 core\nuniform sampler2D source;\nuniform float shift;\nout vec4 color;\nvoid main() {\n";
    static const char* const stages[][4] = {
        {fragment, "    color = texelFetch(source, ivec2(gl_FragCoord.xy), 0);\n}\n"},
        {fragment, "    vec4 c = texelFetch(source, ivec2(0), 0);\n    color = vec4(c.r * c.g + c.b);\n}\n"},
        {fragment, "    color = texture(source, (gl_FragCoord.xy + vec2(shift, 0.0)) / textureSize(source, 0));\n}\n"},
        {"#version 430 core\nlayout(local_size_x = 1) in;\nuniform sampler2D source;\nwriteonly uniform image2D target;\n",
         "void main() {\n    ivec2 pixel = ivec2(gl_WorkGroupID.xy);\n",
         "    imageStore(target, pixel, texelFetch(source, pixel, 0));\n}\n"}};
    const ProgramSource drawing = {.name = "experiment", .vertex = show_program.vertex, .fragment = stages[shading]};
    const ProgramSource storing = {.name = "experiment", .compute = stages[shading]};
    if (e->error[0]) return false;
    use_program(e, &e->experiment_programs[shading], shading == SHADING_IMAGE_STORE ? &storing : &drawing);
    if (e->error[0]) return false;
    bind_image(e, 0, "source", source, sampler);
    bind_vertices(e, &e->arrays.empty);
    return true;
}

// Clears a row, and writes an experiment's colours to it by way of `floats`.
static void write_row(Effect* e, const Experiment* experiment, Image* row, Image* floats) {
    const float* clear = experiment->clear;
    clear_part(e, row, 0, 0, clear[0], clear[1], clear[2], clear[3]);
    if (!experiment->under || !unpack(e, experiment->under)) return;
    upload_level(e, floats, 0);
    const Shading shading = experiment->shading == SHADING_FILTER ? SHADING_COPY : experiment->shading;
    if (!begin_shading(e, shading, floats, e->samplers.nearest)) return;
    if (shading == SHADING_IMAGE_STORE) {
        wait_for_draws(e);
        bind_storage_image(e, 0, "target", row, GL_READ_WRITE);
        e->gl.DispatchCompute(row->width, 1, 1);
        e->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
        return;
    }
    draw_vertices(e, GL_TRIANGLES, 3, 1);
    if (!experiment->over || !unpack(e, experiment->over)) return;
    const unsigned* factors = experiment->factors;
    const float* constant = experiment->blend_constant;
    wait_for_draws(e);
    upload_level(e, floats, 0);
    e->gl.Enable(GL_BLEND);
    e->gl.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    e->gl.BlendEquationSeparate(experiment->equations[0], experiment->equations[1]);
    e->gl.BlendColor(constant[0], constant[1], constant[2], constant[3]);
    draw_vertices(e, GL_TRIANGLES, 3, 1);
}

// Puts in the scratch memory what a shader reads from a row, which need not be the nearest floats to what is stored.
static void read_row(Effect* e, const Experiment* experiment, const Image* row, Image* floats) {
    const bool filters = experiment->shading == SHADING_FILTER;
    const int filter = filters ? GL_LINEAR : GL_NEAREST;
    const Sampler sampler = make_sampler(e, filter, filter, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    begin_pass(e);
    draw_to(e, floats);
    if (begin_shading(e, filters ? SHADING_FILTER : SHADING_COPY, row, sampler) && begin_words(e, 4 * row->width)) {
        set_float(e, "shift", experiment->filter_fraction);
        draw_vertices(e, GL_TRIANGLES, 3, 1);
        e->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, NO_OBJECT);
        e->gl.PixelStorei(GL_PACK_SKIP_PIXELS, 0);
        e->gl.PixelStorei(GL_PACK_SKIP_ROWS, 0);
        e->gl.ReadPixels(0, 0, row->width, 1, GL_RGBA, GL_FLOAT, e->floats);
        if (e->gl.GetError()) fail(e, "The driver refused an experiment.", "");
    }
    begin_pass(e);
    release_sampler(e, sampler);
}

// Returns the colours that an experiment gives, for the caller to release. They are of no use after a failure.
static Floats run_experiment(Effect* e, const Experiment* experiment) {
    Image row = {0};
    Image floats = {0};
    reserve(e, &row, experiment->format, row_width(experiment), 1);
    reserve(e, &floats, GL_RGBA32F, row_width(experiment), 1);
    if (!e->error[0]) write_row(e, experiment, &row, &floats);
    if (!e->error[0]) read_row(e, experiment, &row, &floats);
    release_image(e, &row);
    release_image(e, &floats);
    return take_floats(e);
}

// Compares and releases two rows. A failure on the way to them is no error, as another variant can draw the frame.
static bool rows_match(Effect* e, Floats a, Floats b, int width, double tolerance) {
    bool match = !e->error[0];
    for (int i = 0; i < 4 * width && match; ++i)
        match = a[i] == b[i] || fabs(a[i] - b[i]) < tolerance || (isnan(a[i]) && isnan(b[i]));
    release_floats(a);
    release_floats(b);
    e->error[0] = 0;
    return match;
}

static bool experiment_gives(Effect* e, const Experiment* experiment, const Packed* expected, double tolerance) {
    const Floats seen = run_experiment(e, experiment);
    unpack(e, expected);
    return rows_match(e, seen, take_floats(e), row_width(experiment), tolerance);
}

static bool experiments_agree(Effect* e, const Experiment* first, const Experiment* second) {
    const Floats seen = run_experiment(e, first);
    return rows_match(e, seen, run_experiment(e, second), row_width(first), 0.0);
}
