#pragma once

namespace weft::test {

/// Makes the process's one headless context on first use. From then on, an OpenGL error or a report of undefined
/// behaviour fails the test case that is running.
void require_gl();

/// How far from exact the driver's weights for linear filtering may be. GPUs keep eight bits of them.
double filtering_error();

}  // namespace weft::test
