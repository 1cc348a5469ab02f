#pragma once

namespace weft::test {

/// Makes the process's one headless context on first use. From then on, an OpenGL error or a report of undefined
/// behaviour fails the test case that is running.
void require_gl();

}  // namespace weft::test
