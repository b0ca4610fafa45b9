/** Discovery in each way that a program can be built and packaged. */
@NullMarked
package dev.gatun.codegen.registry;

import org.jspecify.annotations.NullMarked;
