package dev.gatun.render.error;

import dev.gatun.error.ErrorCode;

/** What can go wrong while rendering. */
public enum RenderError implements ErrorCode {
  /** There is no Vulkan loader, or it found no driver. */
  NO_DRIVER(701),
  /** No device has what the renderer needs, or none has the requested name. */
  NO_DEVICE(702),
  /** A window was requested and could not be opened. */
  NO_DISPLAY(703),
  /** Validation was requested and its layer is not installed. */
  NO_VALIDATION_LAYER(704),
  /** The driver reset or lost the device. */
  DEVICE_LOST(705),
  /** The device, or its driver, has no memory left. */
  OUT_OF_GPU_MEMORY(706),
  /** Another Vulkan call failed. */
  VULKAN_FAILED(707),
  /** The device cannot read the world's memory in place. */
  IMPORT_REFUSED(708),
  /** The renderer was used after it was closed. */
  RENDERER_CLOSED(709),
  /** The renderer was used from a thread that did not create it. */
  WRONG_RENDER_THREAD(710),
  /** A layer names a field that does not exist or cannot serve its purpose. */
  BAD_LAYER(711),
  /** A shader does not compile. */
  BAD_SHADER(712),
  /** A model is unreadable or malformed. */
  BAD_MODEL(713),
  /** A model requires a glTF extension that is not supported. */
  UNSUPPORTED_EXTENSION(714),
  /** A model refers to the network, or to a file outside its folder. */
  FORBIDDEN_URI(715),
  /** A picture cannot be read or written. */
  BAD_PICTURE(716),
  /** An argument is out of its range. */
  BAD_RENDER_ARGUMENT(717),
  /** A stated limit of the renderer or the device was passed. */
  RENDER_LIMIT(718),
  /** A font is unreadable, cut or damaged. */
  BAD_FONT(719);

  private final int number;

  RenderError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
