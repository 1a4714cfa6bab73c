/**
 * AWS Bedrock's Converse stream. The AWS SDK finds credentials, signs requests and decodes frames.
 */
@NullMarked
package dev.sidecar.model.bedrock;

import org.jspecify.annotations.NullMarked;
