/** Stores links and names, and works on whole trees of entities. */
@NullMarked
package dev.gatun.internal.relation;

import org.jspecify.annotations.NullMarked;
