/** Descriptors and views of components and events, and descriptors of resources. */
@NullMarked
package dev.gatun.codegen.component;

import org.jspecify.annotations.NullMarked;
